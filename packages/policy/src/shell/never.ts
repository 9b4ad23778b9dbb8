import { posix } from 'node:path';
import { quote } from '@thumbwright/core';
import { denied } from '../denied.ts';

const oneOf = (names: string): RegExp =>
  new RegExp(`^(${names.trim().replace(/\s+/g, '|')})$`, 'i');

/** These are refused as any word of a command, in case its program runs other programs. */
const GAINS_PRIVILEGE = oneOf(`
  su sudo magisk\\w* resetprop ksud supolicy remount (dis|en)able-verity set-verity-state avbctl
  setenforce load_policy chcon restorecon runcon`);

const ALTERS_SYSTEM = oneOf(`
  root unroot adbd? mount umount swapon swapoff losetup insmod rmmod modprobe veritysetup dmctl dd
  mkfs.* mke2fs make_f2fs make_ext4fs newfs_msdos mkswap fsck.* e2fsck tune2fs resize2fs s?[fg]disk
  parted partprobe blockdev blkdiscard fastbootd? bootctl gsi_tool lptools snapshotctl
  update_engine_client recovery uncrypt wipe flash_\\w+ vdc`);

/** What these would run cannot be checked. mksh's builtins evaluate array subscripts, `$(…)` included. */
const RUNS_OTHERS = oneOf(`
  (mk|ba|a|da|z|k)?sh toybox toolbox busybox env xargs nohup nice ionice chrt taskset uclampset
  timeout time watch setsid chroot nsenter unshare flock strace ltrace simpleperf logwrapper inotifyd
  nc netcat g?awk app_process\\d* dalvikvm\\d* linker\\d* sqlite3 vi
  alias autoload bind break builtin command continue eval exec exit export fc functions getopts
  global hash history integer let local login nameref print r read readonly return set shift source
  test trap type typeset ulimit unset wait`);

const SYSTEM_PATH = /^\/(dev\/(block|mapper|mtd)|sys\/fs\/selinux)/;
const SYSTEM_FORMS = [
  /^setprop (service\.adb\.|ctl\.|sys\.powerctl|selinux\.|ro\.)/,
  /^sm (partition|format|forget|mount|unmount)/,
  /^(svc power )?reboot ./,
  /^cmd (recovery|testharness|dynamic_system)\b/,
  /^(am|cmd activity) .*\.(MASTER_CLEAR|FACTORY_RESET)/,
];
const RUNS_OTHERS_FORMS = [/^find (.* )?-(exec|ok)/, /^tar .*(--to-command|--use-compress| -\w*I)/];

/** Refuses what no allowlist and no approval can let through. */
export function checkNeverOffered(argv: readonly string[]): void {
  const [program = ''] = argv;
  const line = argv.join(' ');
  if (/^adb shell\b/.test(line)) {
    throw denied('the command already runs on the device', 'Leave out "adb shell".');
  }
  const altersSystem =
    ALTERS_SYSTEM.test(posix.basename(program)) ||
    argv.some((word) => GAINS_PRIVILEGE.test(posix.basename(word)) || isSystemPath(word)) ||
    SYSTEM_FORMS.some((form) => form.test(line));
  if (altersSystem) {
    const cause = 'root, remount, verity, SELinux and partition commands are never offered';
    throw denied(cause, 'If it is needed, the user can run it with adb.');
  }
  if (!/^[a-z][\w.+-]*$/i.test(program)) {
    throw denied(`${quote(program, 80)} is not a plain program name`, 'Give it without a path.');
  }
  if (RUNS_OTHERS.test(program) || RUNS_OTHERS_FORMS.some((form) => form.test(line))) {
    const cause = `${program} can run other commands, which could not be checked`;
    throw denied(cause, 'Give the command itself.');
  }
  if (program !== 'run-as') return;
  // With no command after its package, run-as starts a shell.
  const inner = argv.slice(argv[2] === '--user' ? 4 : 2);
  checkNeverOffered(inner.length > 0 ? inner : ['sh']);
}

function isSystemPath(word: string): boolean {
  return SYSTEM_PATH.test(posix.resolve('/', word.replace(/^[\w-]+=/, '')));
}
