package dev.thumbwright.agent.android;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Method;

/** Looks up the signatures of {@link Hidden}. */
final class Members {
  private Members() {}

  static AccessibleObject find(Class<?> owner, String signature)
      throws ReflectiveOperationException {
    String declared = signature.substring(signature.lastIndexOf(' ') + 1);
    int open = declared.indexOf('(');
    if (open < 0) return owner.getDeclaredField(declared);
    String name = declared.substring(0, open);
    String list = declared.substring(open + 1, declared.length() - 1);
    if (list.equals("*")) return shortest(owner, name);

    String[] names = list.isEmpty() ? new String[0] : list.split(",");
    Class<?>[] types = new Class<?>[names.length];
    for (int i = 0; i < names.length; i++) types[i] = type(names[i]);
    return name.equals("<init>")
        ? owner.getDeclaredConstructor(types)
        : owner.getDeclaredMethod(name, types);
  }

  private static Method shortest(Class<?> owner, String name) throws NoSuchMethodException {
    Method best = null;
    for (Method method : owner.getDeclaredMethods()) {
      if (!method.getName().equals(name)) continue;
      if (best == null || method.getParameterCount() < best.getParameterCount()) best = method;
    }
    if (best == null) throw new NoSuchMethodException(name);
    return best;
  }

  private static Class<?> type(String name) throws ClassNotFoundException {
    if (name.equals("int")) return int.class;
    return name.equals("boolean") ? boolean.class : Class.forName(name);
  }
}
