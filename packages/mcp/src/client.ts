import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';

export interface ToolClient {
  call(
    tool: string,
    args: Record<string, unknown>,
  ): Promise<{ text: string; isError: boolean; backend?: unknown }>;
  listTools(): Promise<unknown>;
  close(): Promise<void>;
}

/** Starts a stdio server and connects to it as any MCP client would. */
export async function connectStdio(server: {
  command: string;
  args: string[];
  env?: Record<string, string>;
}): Promise<ToolClient> {
  const client = new Client({ name: 'thumbwright-cli', version: '1' });
  await client.connect(new StdioClientTransport(server));
  return {
    async call(name, args) {
      const result = await client.callTool({ name, arguments: args });
      const { content, structuredContent, isError = false } = result as CallToolResult;
      const parts = content.map((part) => (part.type === 'text' ? part.text : `[${part.type}]`));
      return { text: parts.join('\n'), isError, backend: structuredContent?.backend };
    },
    listTools: () => client.listTools(),
    close: () => client.close(),
  };
}
