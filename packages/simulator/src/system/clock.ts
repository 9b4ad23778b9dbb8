/** Milliseconds since a boot some ten minutes before this process began. */
export const exactUptime = (): number => 600_000 + performance.now();

export const uptime = (): number => Math.round(exactUptime());
