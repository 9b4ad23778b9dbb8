// What the tools of several profiles have in common.
import type { AdbDevice } from '@thumbwright/adb';
import type { AndroidDriver } from '@thumbwright/android';
import type { Display, Rect } from '@thumbwright/core';
import { pickDisplay } from '@thumbwright/device';
import type { DeviceContext } from '@thumbwright/runtime';
import * as z from 'zod';

/** An app in any form that the driver can resolve. */
export const app = z.string().min(1).max(500);

/** The `apps` of a tool that has an `app` argument. Without it, the call is about any app. */
export const namedApps = ({ app }: { app?: string }): string[] => (app === undefined ? [] : [app]);

export async function adbOf({ android, device }: DeviceContext): Promise<AdbDevice> {
  return (await android()).adb.device(device.driver.id);
}

export async function driverOf({ android, device }: DeviceContext): Promise<AndroidDriver> {
  return (await android()).driver(device.driver.id);
}

export async function displayOf(
  id: number | undefined,
  { device, signal }: DeviceContext,
): Promise<Display> {
  return pickDisplay(await device.displays({ signal }), id ?? 0);
}

/** Joins the parts that are there. */
export const listed = (parts: (string | false | undefined)[], gap = ', '): string =>
  parts.filter(Boolean).join(gap);

export const regionTarget = ({ left, top, right, bottom }: Rect): string =>
  `px:${left},${top}..${right},${bottom}`;
