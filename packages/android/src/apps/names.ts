import { badArgument, quote } from '@thumbwright/core';

// The framework's own package is the only one without a dot.
const PACKAGE = /^(android|[a-zA-Z]\w*(\.[a-zA-Z]\w*)+)$/;
const PERMISSION = /^[a-zA-Z][\w-]*(\.[\w-]+)*$/;

export function checkPackage(app: string): void {
  if (PACKAGE.test(app) && app.length <= 255) return;
  const hint = 'Give the exact name, such as com.example.app; list_apps shows them.';
  throw badArgument(`${quote(app, 80)} is not a package name`, hint);
}

/** A name without a dot, such as `camera`, is one of the platform's. */
export function permissionName(given: string): string {
  if (PERMISSION.test(given) && given.length <= 255) {
    return given.includes('.') ? given : `android.permission.${given.toUpperCase()}`;
  }
  const hint = 'Give one such as CAMERA or android.permission.CAMERA.';
  throw badArgument(`${quote(given, 80)} is not a permission name`, hint);
}

export const shortPermission = (name: string): string => name.replace(/^android\.permission\./, '');
