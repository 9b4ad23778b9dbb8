import { describe, expect, it } from 'vitest';
import { ShellAllowlist, splitCommand } from '@thumbwright/policy';

const rows = (text: string): string[] => text.trim().split(/\s*\n\s*/);
const byDefault = new ShellAllowlist();
const wideOpen = new ShellAllowlist(['*'], { allowUnlisted: true });

describe('splitting', () => {
  it.each([
    [`ls  -l\t'/sdcard/My Files'`, ['ls', '-l', '/sdcard/My Files']],
    [String.raw`echo "a \"b\" \$c \d" e\ f ''`, ['echo', String.raw`a "b" $c \d`, 'e f', '']],
    [`echo 'a;b|$(c)' "d;e"f`, ['echo', 'a;b|$(c)', 'd;ef']],
    ['logcat -d *:E', ['logcat', '-d', '*:E']],
  ])('reads %s', (command, words) => expect(splitCommand(command)).toEqual(words));

  it.each([
    ['ls; id', 'chains'],
    ['ls && id', 'chains'],
    ['ls | id', 'chains'],
    ['ls $(id)', 'substitution'],
    ['ls "`id`"', 'substitution'],
    ['ls "$HOME"', 'substitution'],
    ['ls > /sdcard/a', 'redirect'],
    ['ls\nid', 'newline'],
    ["ls '\rid'", 'newline'],
    ["ls 'a", 'open quote'],
    ['ls \\', 'backslash'],
    [' ', 'empty'],
  ])('refuses %j', (command, why) => expect(() => splitCommand(command)).toThrow(why));
});

describe('the built-in allowlist', () => {
  it.each(
    rows(`
      getprop ro.build.version.sdk
      dumpsys battery
      dumpsys window displays
      dumpsys package com.example.app
      dumpsys gfxinfo com.example.app framestats
      dumpsys SurfaceFlinger --latency 'SurfaceView[a/b] (BLAST)#1'
      wm size
      wm density -d 2
      pm list packages -3
      cmd package path com.example.app
      settings get global airplane_mode_on
      logcat -d -b crash -v epoch *:E
      logcat -t 50 --pid=12
      find /sdcard -name '*.png' -maxdepth 2
      date +%s
      cat /sdcard/a.txt '/storage/emulated/0/b c.txt'
      tail -n 5 /data/local/tmp/log
      grep -i 'two words' /sdcard/a.txt
      top -b -n 1`),
  )('takes %s', (command) => expect(byDefault.judge(command).standing).toBe('read_only'));

  it.each(
    rows(`
      dumpsys battery set level 1
      dumpsys battery unplug
      dumpsys 'battery reset'
      dumpsys deviceidle force-idle
      dumpsys batterystats --reset
      dumpsys gfxinfo com.example.app reset
      dumpsys package write
      dumpsys activity service com.example.app/.Debug wipe
      dumpsys SurfaceFlinger --latency-clear
      wm size 1x1
      wm density reset
      logcat
      logcat -c
      logcat -d -c
      logcat -dc
      logcat -d --clear
      logcat -d -f /sdcard/a
      logcat -d -G 64K
      settings put global adb_enabled 0
      settings delete system a
      find /sdcard -delete
      find /sdcard -name a -fprint /sdcard/b
      date -s 2020-01-01
      date 010100002020
      cat /data/system/packages.xml
      cat /sdcard/../data/system/a
      cat /sdcardx/a
      cat /proc/version /sdcard/a
      cat
      grep -r a /sdcard
      grep a /data/a /sdcard/a
      tail -f /sdcard/a
      pm clear com.example.app
      pm 'list packages'
      am start -a android.intent.action.CALL -d tel:5550143
      service call isms 5
      input tap 1 1
      screencap /sdcard/a.png
      ip link set wlan0 down
      constructor
      LS`),
  )('refuses %s', (command) => {
    expect(() => byDefault.judge(command)).toThrow('not on the shell allowlist');
    const lenient = new ShellAllowlist(['default'], { allowUnlisted: true });
    expect(lenient.judge(command).standing).toBe('needs_approval');
  });
});

describe('whatever the operator allows', () => {
  it.each(
    rows(`
      su -c id
      s"u"
      /system/xbin/su
      remount
      mount -o rw,remount /system
      disable-verity
      avbctl disable-verification
      setenforce 0
      dd if=/dev/zero of=/sdcard/a
      cp /sdcard/a /dev/./block/sda
      tee /sys/fs/selinux/enforce
      mkfs.ext4 a
      sm partition disk:1 private
      setprop service.adb.root 1
      reboot bootloader
      run-as com.example.app mount`),
  )('never offers %s', (command) => expect(() => wideOpen.judge(command)).toThrow('never offered'));

  it.each(
    rows(`
      sh -c id
      toybox ls
      env ls
      xargs ls
      timeout 1 ls
      find /sdcard -exec ls {} +
      let 'a[$(id)]'
      run-as com.example.app sh -c id
      run-as com.example.app
      /system/bin/ls
      ./ls
      A=1 ls
      . /sdcard/a`),
  )('cannot check %s', (command) =>
    expect(() => wideOpen.judge(command)).toThrow(/run other commands|plain program name/),
  );

  it.each(
    rows(`
      am start -a android.intent.action.CALL -d tel:5550143
      cmd activity start smsto:5550143
      service call isms 5
      pm uninstall com.example.app
      pm --user 0 clear com.example.app`),
  )('asks before %s', (command) => expect(wideOpen.judge(command).standing).toBe('needs_approval'));
});

it('matches entries word by word, and drops the built-in ones unless they are named', () => {
  const list = new ShellAllowlist(['input keyevent', 'am force-stop com.example.*']);
  expect(list.judge('input keyevent 3').standing).toBe('listed');
  expect(list.judge('am force-stop com.example.app').standing).toBe('listed');
  for (const command of ['input keyeventx', 'input', 'am force-stop com.examplex', 'getprop']) {
    expect(() => list.judge(command)).toThrow('not on the shell allowlist');
  }
  expect(() => new ShellAllowlist(['ls; id'])).toThrow('cannot hold');
});
