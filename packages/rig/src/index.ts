export { AdbServers, parseAdbServers, type NamedServer } from './adb-servers.ts';
export { lockDevice, occupantOf, socketFor, type Occupant } from './device-lock.ts';
export { checkHub, parseHubs } from './hubs.ts';
export type { Holder, LeaseInfo, Use } from './lease.ts';
export { Leases, type LeasesOptions } from './leases.ts';
export { Spend } from './spend.ts';
export { Takeovers } from './takeovers.ts';
export { readTokens, Tokens, type Grant, type NamedToken } from './tokens.ts';
