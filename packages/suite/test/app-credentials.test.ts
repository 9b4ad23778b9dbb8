import { expect, test } from 'vitest';
import { maskLogLine } from '../src/run/app-credentials.ts';

const HEAD = '01-02 11:42:16.589 D ';

test.each([
  ['OkHttp: Authorization: Bearer abc', 'OkHttp: Authorization: Bearer ***'],
  ['OkHttp: authorization: Token abc', 'OkHttp: authorization: ***'],
  ['OkHttp: Cookie: theme="dark"; sid=abc', 'OkHttp: Cookie: ***'],
  ['OkHttp: X-Api-Key: abc', 'OkHttp: X-Api-Key: ***'],
  ['Api: {Authorization=[Basic YTpi], Accept=[a]}', 'Api: {Authorization=[Basic ***], Accept=[a]}'],
  ['Api: sending bearer abcdefgh', 'Api: sending bearer ***'],
  ['Api: got eyJhbGciOiJub25lIn0.eyJhIjoxfQ.c2ln today', 'Api: got *** today'],
  ['Api: user=a&password=a+b%21&next=1', 'Api: user=a&password=***&next=1'],
  ['Api: {"password" : "a \\"b\\" c","n":1}', 'Api: {"password" : "***","n":1}'],
  ['Api: "{\\"refresh_token\\":\\"a b\\"}"', 'Api: "{\\"refresh_token\\":\\"***\\"}"'],
  ['Api: Login(user=ada, pin=1, n=1)', 'Api: Login(user=ada, pin=***, n=1)'],
  ['Api: <password>abc</password> sent', 'Api: <password>***</password> sent'],
  ['Api: GET https://a:b@x.test/?code=c&page=2', 'Api: GET https://a:***@x.test/?code=***&page=2'],
  ['Push: registered f3Kd9sLq0ZpX7vBn2MwRt5', 'Push: registered ***'],
  ['TOKEN: abc', 'TOKEN: ***'],
])('the log line %s loses its credential', (line, masked) => {
  expect(maskLogLine(HEAD + line)).toBe(HEAD + masked);
});

test.each([
  'Auth: Signing in',
  'Api: token=null, status code=401, author: Ada',
  'AndroidRuntime: com.shop.OAuth2AuthenticationException: expired',
  'AndroidRuntime:  at okhttp3.Http2ExchangeCodecFactory.read(Token.kt:97)',
])('the log line %s stays', (line) => {
  expect(maskLogLine(HEAD + line)).toBe(HEAD + line);
});
