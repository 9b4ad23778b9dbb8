import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { serve } from '#harness';

const CORE =
  `list_devices observe screenshot tap swipe touch type_text press_key wait_for launch_app
  stop_app read_logs batch`.split(/\s+/);
const KEYWORDS = ['type', 'description', 'enum', 'items', 'properties', 'required'];

function checkSchema(schema, path) {
  expect(KEYWORDS, path).toEqual(expect.arrayContaining(Object.keys(schema)));
  expect(['string', 'integer', 'number', 'boolean', 'array', 'object'], path).toContain(
    schema.type,
  );
  for (const value of schema.enum ?? []) expect(value, path).toBeTypeOf('string');
  if (schema.type === 'array') checkSchema(schema.items, `${path}[]`);
  for (const [name, property] of Object.entries(schema.properties ?? {})) {
    expect(name, path).toMatch(/^[a-z]+(_[a-z]+)*$/);
    expect(property.type, `${path}.${name} is nested`).not.toBe('object');
    checkSchema(property, `${path}.${name}`);
  }
}

test('the core tools take at most 3,000 tokens, and listing them touches no device', async () => {
  const { client, phone } = await serve();
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(CORE);
  const sent = tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    inputSchema,
  }));
  expect(countTokens(JSON.stringify(sent))).toBeLessThanOrEqual(3000);
  expect(Buffer.byteLength(client.getInstructions())).toBeLessThan(2048);
  expect(phone.commands).toEqual([]);
});

test('every tool of every profile keeps to what all clients accept', async () => {
  const { client, stderr } = await serve({ flags: ['--profile', 'all'] });
  const { tools } = await client.listTools();
  expect(tools.length).toBeGreaterThan(CORE.length);
  for (const { name, description, inputSchema, annotations, outputSchema } of tools) {
    expect(name).toMatch(/^[a-z_]{1,30}$/);
    expect(description.length, name).toBeLessThanOrEqual(1024);
    expect(annotations.readOnlyHint, name).toBeTypeOf('boolean');
    expect(outputSchema, name).toBeUndefined();
    checkSchema(inputSchema, name);
  }
  await expect.poll(stderr).toContain('some clients stop at 40');
});
