import type { Host } from '@thumbwright/runtime';
import { Router } from 'express';
import {
  collectDefaultMetrics,
  Counter,
  Gauge,
  Histogram,
  register as registry,
} from 'prom-client';
import type { Clients } from './clients.ts';

const SECONDS = [0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 45];

function metric(name: string, help: string): { name: string; help: string } {
  return { name: `thumbwright_${name}`, help };
}

/** Prometheus metrics. They are totals only, since any token may read them, and no label takes a client's words. */
export function metricsOf(
  host: Host,
  clients: Clients,
): { routes: Router; countAnswer: (status: number) => void } {
  collectDefaultMetrics();

  const answers = new Counter({
    ...metric('http_requests_total', 'Requests answered'),
    labelNames: ['status'],
  });
  const calls = new Counter({
    ...metric('calls_total', 'Tool calls that ended'),
    labelNames: ['tool', 'outcome'],
  });
  const seconds = new Histogram({
    ...metric('call_seconds', 'How long calls took'),
    labelNames: ['tool'],
    buckets: SECONDS,
  });
  host.onStep(({ tool, error, durationMs, within }) => {
    if (within !== undefined) return;
    calls.inc({ tool, outcome: error?.code ?? 'ok' });
    seconds.observe({ tool }, durationMs / 1000);
  });

  const sessions = new Gauge(metric('sessions', 'Open MCP sessions'));
  const leases = new Gauge(metric('leases', 'Devices that are leased'));
  const waiting = new Gauge(metric('queued', 'Sessions that wait for a device'));
  const devices = new Gauge({ ...metric('devices', 'Attached devices'), labelNames: ['state'] });

  const routes = Router().get('/metrics', async (_request, response) => {
    const attached = await host.connection
      .android()
      .then((android) => android.list())
      .catch(() => []);
    devices.reset();
    devices.set({ state: 'ready' }, 0);
    for (const { state } of attached) devices.inc({ state: state === 'device' ? 'ready' : state });
    sessions.set(clients.size);
    leases.set(host.leases.list().filter(({ holder }) => holder !== undefined).length);
    waiting.set(host.leases.waiting);
    response.type(registry.contentType).send(await registry.metrics());
  });
  return { routes, countAnswer: (status) => answers.inc({ status }) };
}
