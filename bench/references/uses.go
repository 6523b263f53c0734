// Prints what go/types binds each identifier of a module to, in the rows that references.py reads.
// It runs in the module's folder.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

type listed struct {
	ImportPath, Dir string
	GoFiles         []string
	ImportMap       map[string]string
	Module          *struct{ Main bool }
}

type importer func(string) (*types.Package, error)

func (f importer) Import(path string) (*types.Package, error) { return f(path) }

var (
	fset    = token.NewFileSet()
	root, _ = os.Getwd()
	targets = map[token.Pos]string{}
)

func place(pos token.Pos) (string, int) {
	at := fset.PositionFor(pos, false)
	path, _ := filepath.Rel(root, at.Filename)
	return filepath.ToSlash(path), at.Line
}

func declare(kind, owner string, name *ast.Ident) {
	path, line := place(name.Pos())
	targets[name.Pos()] = path + "#" + owner + name.Name
	fmt.Printf("%s\t%s\t%d\n", kind, targets[name.Pos()], line)
}

func declareAll(file *ast.File) {
	path, _ := place(file.Pos())
	fmt.Printf("file\t%s\n", path)
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			if d.Recv == nil {
				declare("function", "", d.Name)
			} else {
				owner, _, _ := strings.Cut(types.ExprString(d.Recv.List[0].Type), "[")
				declare("method", strings.Trim(owner, "*()")+".", d.Name)
			}
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				declareSpec(d.Tok, spec)
			}
		}
	}
}

func declareSpec(keyword token.Token, spec ast.Spec) {
	if value, ok := spec.(*ast.ValueSpec); ok && keyword == token.CONST {
		for _, name := range value.Names {
			declare("constant", "", name)
		}
	} else if named, ok := spec.(*ast.TypeSpec); ok {
		declare("type", "", named.Name)
		if methods, ok := named.Type.(*ast.InterfaceType); ok {
			for _, method := range methods.Methods.List {
				for _, name := range method.Names {
					declare("method", named.Name.Name+".", name)
				}
			}
		}
	}
}

func main() {
	// Dependencies come first, so each import is checked by the time that it is needed.
	list := exec.Command("go", "list", "-e", "-deps", "-test", "-json", "./...")
	list.Env, list.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	output, err := list.Output()
	if err != nil {
		log.Fatal(err)
	}
	checked := map[string]*types.Package{"unsafe": types.Unsafe}
	// A package and its test variant share one parse, so a position names a declaration in both.
	parsed := map[string]*ast.File{}
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var p listed
		if err := decoder.Decode(&p); err != nil {
			log.Fatal(err)
		}
		if p.ImportPath == "unsafe" || strings.HasSuffix(p.ImportPath, ".test") {
			continue
		}
		ours := p.Module != nil && p.Module.Main
		var files []*ast.File
		for _, name := range p.GoFiles {
			name = filepath.Join(p.Dir, name)
			if parsed[name] == nil {
				if parsed[name], err = parser.ParseFile(fset, name, nil, parser.SkipObjectResolution); err != nil {
					log.Fatal(err)
				}
				if ours {
					declareAll(parsed[name])
				}
			}
			files = append(files, parsed[name])
		}
		config := types.Config{
			IgnoreFuncBodies: !ours,
			Error: func(err error) {
				if ours {
					fmt.Printf("problem\t%q\n", err.Error())
				}
			},
			Importer: importer(func(path string) (*types.Package, error) {
				if mapped, ok := p.ImportMap[path]; ok {
					path = mapped
				}
				if checked[path] == nil {
					return nil, fmt.Errorf("%s is missing", path)
				}
				return checked[path], nil
			}),
		}
		info := types.Info{Uses: map[*ast.Ident]types.Object{}}
		plain, _, _ := strings.Cut(p.ImportPath, " ")
		checked[p.ImportPath], _ = config.Check(plain, fset, files, &info)
		for name, object := range info.Uses {
			if target, ok := targets[object.Pos()]; ok && ours {
				path, line := place(name.Pos())
				fmt.Printf("use\t%s\t%s\t%d\n", target, path, line)
			}
		}
	}
}
