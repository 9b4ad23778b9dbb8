import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import sharp from 'sharp';
import { onTestFinished } from 'vitest';

const node = (name, text, bounds, more = '') =>
  `<android.widget.${name} class="android.widget.${name}" package="com.example.shop" text="${text}" bounds="${bounds}" ${more}/>`;

/** A stand-in for Appium's UiAutomator2 driver. `answer` may give a [status, value] of its own. */
export async function standInHub(answer = () => undefined) {
  const picture = await sharp({
    create: { width: 400, height: 800, channels: 3, background: 'white' },
  })
    .png()
    .toBuffer();
  const requests = [];
  let typed = 'old';
  const usual = ({ route, body }) => {
    if (route === 'POST /session') return { sessionId: 's1', capabilities: {} };
    // It leaves out the navigation bar.
    if (route === 'GET /window/rect') return { x: 0, y: 0, width: 400, height: 760 };
    if (route === 'GET /screenshot') return picture.toString('base64');
    if (route === 'GET /element/active') return { 'element-6066-11e4-a52e-4f735466cecf': 'f' };
    if (route === 'POST /element/f/clear') typed = '';
    if (body?.script === 'mobile: getCurrentPackage') return 'com.example.shop';
    if (body?.script === 'mobile: type') typed += body.args[0].text;
    for (const { type, value } of body?.actions?.[0].actions ?? [])
      if (type === 'keyDown') typed += value;
    if (route !== 'GET /source') return null;
    const field = node(
      'EditText',
      typed,
      '[0,100][400,160]',
      'hint="Search" clickable="true" focused="true"',
    );
    const button = node('Button', 'Buy', '[100,300][300,360]', 'clickable="true"');
    return `<hierarchy><android.widget.FrameLayout bounds="[0,0][400,800]">${field}${button}</android.widget.FrameLayout></hierarchy>`;
  };
  const server = createServer((incoming, response) => {
    const path = incoming.url.replace(/^\/wd\/hub|\?.*/g, '').replace(/^\/session\/s1(?=\/)/, '');
    const respond = async () => {
      const body = incoming.method === 'POST' ? await json(incoming) : undefined;
      const request = {
        route: `${incoming.method} ${path}`,
        body,
        url: incoming.url,
        headers: incoming.headers,
      };
      requests.push(request);
      const [status, value, headers] = (await Promise.resolve(answer(request))) ?? [
        200,
        usual(request),
      ];
      response.writeHead(status, headers).end(JSON.stringify({ value }));
    };
    void respond();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const sent = (route) => requests.filter((request) => request.route === route);
  return { url: `http://127.0.0.1:${server.address().port}/wd/hub`, requests, sent };
}
