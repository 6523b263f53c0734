// Prints what javac binds each identifier of a tree to, in the rows that references.py reads.
// Arguments: the tree and a class path.

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import javax.lang.model.element.*;
import javax.tools.*;

public class Uses extends TreePathScanner<Void, Void> {
  static Path root;
  static JavacTask task;
  static Trees trees;

  final CompilationUnitTree unit;
  final String source;

  Uses(CompilationUnitTree unit) {
    this.unit = unit;
    try {
      source = unit.getSourceFile().getCharContent(true).toString();
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  public static void main(String[] arguments) throws IOException {
    root = Path.of(arguments[0]);
    var compiler = ToolProvider.getSystemJavaCompiler();
    var manager = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    // With no module-info.java, the class path is enough to find every dependency.
    var paths = Files.walk(root).filter(p -> p.toString().endsWith(".java") && !p.endsWith("module-info.java"));
    DiagnosticListener<JavaFileObject> listener = problem -> {
      if (problem.getKind() == Diagnostic.Kind.ERROR) row("problem", problem.toString().lines().findFirst().get());
    };
    var options = List.of("-proc:none", "-XDshould-stop.ifError=FLOW", "-classpath", arguments[1]);
    var files = manager.getJavaFileObjectsFromPaths(paths.sorted().toList());
    task = (JavacTask) compiler.getTask(null, manager, listener, options, null, files);
    trees = Trees.instance(task);
    var units = task.parse();
    task.analyze();
    for (var unit : units) {
      row("file", path(unit));
      new Uses(unit).scan(unit, null);
    }
  }

  static void row(Object... fields) {
    System.out.println(String.join("\t", Arrays.stream(fields).map(Object::toString).toList()));
  }

  static String path(CompilationUnitTree unit) {
    return root.relativize(Path.of(unit.getSourceFile().toUri())).toString().replace('\\', '/');
  }

  /** Null for what is outside the tree, or local, or neither a type nor a method. */
  static String target(Element element) {
    if (element == null || !(element instanceof TypeElement || element.getKind() == ElementKind.METHOD)) return null;
    var declaration = trees.getPath(element);
    if (declaration == null) return null;
    var names = new ArrayDeque<CharSequence>(List.of(element.getSimpleName()));
    for (var owner = element.getEnclosingElement(); !(owner instanceof PackageElement); owner = owner.getEnclosingElement()) {
      if (!(owner instanceof TypeElement) || owner.getSimpleName().isEmpty()) return null;
      names.addFirst(owner.getSimpleName());
    }
    return path(declaration.getCompilationUnit()) + "#" + String.join(".", names);
  }

  void declare(String kind, Tree node, ModifiersTree modifiers, Name name) {
    var target = target(trees.getElement(getCurrentPath()));
    var positions = trees.getSourcePositions();
    // The tree API has no position for a name, and annotations may stand on the lines above it.
    long start = Math.max(positions.getStartPosition(unit, node), positions.getEndPosition(unit, modifiers));
    if (target != null) row(kind, target, unit.getLineMap().getLineNumber(source.indexOf(name.toString(), (int) start)));
  }

  void use(Element element, Tree node, Name name) {
    if (element != null && element.getKind() == ElementKind.CONSTRUCTOR) element = element.getEnclosingElement();
    if (element == null || !element.getSimpleName().equals(name)) return;
    // javac adds nodes that nobody wrote, such as the types of a lambda's parameters.
    int start = (int) trees.getSourcePositions().getEndPosition(unit, node) - name.length();
    if (!source.startsWith(name.toString(), start)) return;
    var target = target(element);
    if (target != null) row("use", target, path(unit), unit.getLineMap().getLineNumber(start));
  }

  @Override
  public Void visitClass(ClassTree node, Void none) {
    if (getCurrentPath().getParentPath().getLeaf() == unit) declare("type", node, node.getModifiers(), node.getSimpleName());
    return super.visitClass(node, none);
  }

  @Override
  public Void visitMethod(MethodTree node, Void none) {
    declare("method", node, node.getModifiers(), node.getName());
    return super.visitMethod(node, none);
  }

  @Override
  public Void visitIdentifier(IdentifierTree node, Void none) {
    use(trees.getElement(getCurrentPath()), node, node.getName());
    return null;
  }

  @Override
  public Void visitMemberSelect(MemberSelectTree node, Void none) {
    var here = getCurrentPath();
    // A static import names every member of that name, so javac binds it to none.
    if (here.getParentPath().getLeaf() instanceof ImportTree line && line.isStatic()
        && trees.getElement(new TreePath(here, node.getExpression())) instanceof TypeElement owner) {
      for (var member : task.getElements().getAllMembers(owner)) use(member, node, node.getIdentifier());
    } else {
      use(trees.getElement(here), node, node.getIdentifier());
    }
    return super.visitMemberSelect(node, none);
  }

  @Override
  public Void visitMemberReference(MemberReferenceTree node, Void none) {
    use(trees.getElement(getCurrentPath()), node, node.getName());
    return super.visitMemberReference(node, none);
  }
}
