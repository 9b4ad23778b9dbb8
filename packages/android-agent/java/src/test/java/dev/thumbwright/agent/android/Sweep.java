package dev.thumbwright.agent.android;

import com.android.dex.Dex;
import com.android.dex.FieldId;
import com.android.dex.MethodId;
import com.android.dex.ProtoId;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;

/**
 * Checks what the agent reaches against framework jars: each entry of {@link Hidden}, and each
 * class, method and field that the dex links to. Arguments: the agent's jar, then API=JAR pairs.
 */
public final class Sweep {
  private final ZipFile framework;
  private final List<String> missing = new ArrayList<>();

  private Sweep(ZipFile framework) {
    this.framework = framework;
  }

  public static void main(String[] args) throws IOException {
    Dex dex = new Dex(new File(args[0]));
    boolean passed = true;
    for (String pair : Arrays.copyOfRange(args, 1, args.length)) {
      String[] parts = pair.split("=", 2);
      try (ZipFile jar = new ZipFile(parts[1])) {
        Sweep sweep = new Sweep(jar);
        int hidden = sweep.checkHidden(Integer.parseInt(parts[0]));
        int linked = sweep.checkLinks(dex);
        System.out.printf(
            "API %s: %d hidden members, %d linked, %d missing%n",
            parts[0], hidden, linked, sweep.missing.size());
        for (String name : sweep.missing) System.out.println("  " + name);
        passed &= sweep.missing.isEmpty();
      }
    }
    System.exit(passed ? 0 : 1);
  }

  private int checkHidden(int api) throws IOException {
    List<Hidden> used = Arrays.stream(Hidden.values()).filter(each -> each.isUsedOn(api)).toList();
    for (Hidden hidden : used) {
      ClassNode owner = load(hidden.owner.replace('.', '/'));
      boolean found =
          owner != null
              && declarations(owner).stream().anyMatch(each -> fits(each, hidden.signature));
      if (!found) missing.add(hidden.owner + ": " + hidden.signature);
    }
    return used.size();
  }

  /** A star stands for the types that the clipboard knows how to fill. */
  private static boolean fits(String declaration, String signature) {
    if (!signature.endsWith("(*)")) return declaration.equals(signature);
    String head = signature.substring(0, signature.length() - 2);
    String fillable = "((int|boolean|java.lang.String|android.content.ClipData),?)*\\)";
    return declaration.startsWith(head) && declaration.substring(head.length()).matches(fillable);
  }

  private static List<String> declarations(ClassNode owner) {
    List<String> all = new ArrayList<>();
    owner.fields.forEach(
        field -> all.add(head(field.access, Type.getType(field.desc), field.name)));
    owner.methods.forEach(
        method ->
            all.add(
                head(method.access, Type.getReturnType(method.desc), method.name)
                    + Arrays.stream(Type.getArgumentTypes(method.desc))
                        .map(Type::getClassName)
                        .collect(Collectors.joining(",", "(", ")"))));
    return all;
  }

  private static String head(int access, Type type, String name) {
    return ((access & Opcodes.ACC_STATIC) != 0 ? "static " : "") + type.getClassName() + " " + name;
  }

  private int checkLinks(Dex dex) throws IOException {
    List<String> types = dex.typeNames();
    int count = 0;
    for (String type : types) count += check(type, null, null);
    for (FieldId field : dex.fieldIds()) {
      count +=
          check(
              types.get(field.getDeclaringClassIndex()),
              dex.strings().get(field.getNameIndex()),
              types.get(field.getTypeIndex()));
    }
    for (MethodId method : dex.methodIds()) {
      ProtoId proto = dex.protoIds().get(method.getProtoIndex());
      StringBuilder descriptor = new StringBuilder("(");
      for (short type : dex.readTypeList(proto.getParametersOffset()).getTypes())
        descriptor.append(types.get(type));
      descriptor.append(')').append(types.get(proto.getReturnTypeIndex()));
      count +=
          check(
              types.get(method.getDeclaringClassIndex()),
              dex.strings().get(method.getNameIndex()),
              descriptor.toString());
    }
    return count;
  }

  /** Gives 1 if the type is the framework's. The jars do not hold java.*. */
  private int check(String type, String name, String descriptor) throws IOException {
    if (!type.startsWith("Landroid/") && !type.startsWith("Lorg/json/")) return 0;
    ClassNode owner = load(Type.getType(type).getInternalName());
    if (owner == null || (name != null && !has(owner, name, descriptor))) {
      missing.add(name == null ? type : type + name + descriptor);
    }
    return 1;
  }

  private boolean has(ClassNode owner, String name, String descriptor) throws IOException {
    if (owner.fields.stream()
            .anyMatch(each -> each.name.equals(name) && each.desc.equals(descriptor))
        || owner.methods.stream()
            .anyMatch(each -> each.name.equals(name) && each.desc.equals(descriptor))) {
      return true;
    }
    if (name.equals("<init>") || owner.superName == null) return false;
    // Anything in java.* is taken from the JDK that this runs on.
    ClassNode parent =
        owner.superName.startsWith("java/")
            ? parse(new ClassReader(owner.superName))
            : load(owner.superName);
    return parent != null && has(parent, name, descriptor);
  }

  private ClassNode load(String internalName) throws IOException {
    ZipEntry entry = framework.getEntry(internalName + ".class");
    return entry == null ? null : parse(new ClassReader(framework.getInputStream(entry)));
  }

  private static ClassNode parse(ClassReader reader) {
    ClassNode node = new ClassNode();
    reader.accept(node, ClassReader.SKIP_CODE);
    return node;
  }
}
