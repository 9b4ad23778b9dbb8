import { JavaException, javaInteger, option, securityException } from '../shell/command.ts';
import type { Phone } from '../system/phone.ts';

/** The user that `--user` names. Undefined when it is left out, or is `all`. */
export function userIn(args: string[], { packages }: Phone): number | undefined {
  const word = option(args, '--user');
  if (word === undefined || word === 'all') return undefined;
  const user = word === 'current' ? 0 : javaInteger(word);
  if (packages.users.includes(user)) return user;
  throw noAccessTo(user);
}

export const noAccessTo = (user: number): JavaException =>
  securityException(`Shell does not have permission to access user ${user}`);

export const userLines = ({ packages }: Phone): string[] => [
  'Users:',
  ...packages.users.map(
    (id) => `\tUserInfo{${id}:${id ? 'Work profile:1030' : 'Owner:c13'}} running`,
  ),
  ...packages.closedUsers.map((id) => `\tUserInfo{${id}:Secure Folder:10061030} running`),
];
