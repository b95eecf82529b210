package phrase

import (
	"go/ast"
	"go/constant"
	"go/types"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"
)

// use is one constant reason in the source. params has a sample for each param
// that stands beside it, and is nil where they are passed some other way.
type use struct {
	reason Reason
	at     string
	params map[string]any
}

var sources = sync.OnceValues(func() ([]*packages.Package, error) {
	return packages.Load(&packages.Config{Mode: packages.LoadSyntax, Dir: "../.."}, "./engine", "./replay", "./handlers", "./internal/...")
})

// constantsOf visits each constant expression of a named type, such as "phrase.Reason".
func constantsOf(t *testing.T, typeName string, visit func(*packages.Package, ast.Expr, string)) {
	loaded, err := sources()
	require.NoError(t, err)
	for _, pkg := range loaded {
		require.Empty(t, pkg.Errors)
		for expr, found := range pkg.TypesInfo.Types {
			if found.Value != nil && strings.HasSuffix(found.Type.String(), "/"+typeName) {
				visit(pkg, expr, constant.StringVal(found.Value))
			}
		}
	}
}

func uses(t *testing.T) (found []use) {
	for _, typeName := range []string{"phrase.Reason", "wire.FaultCode"} {
		constantsOf(t, typeName, func(pkg *packages.Package, expr ast.Expr, reason string) {
			found = append(found, use{Reason(reason), pkg.Fset.Position(expr.Pos()).String(), paramsBeside(pkg, expr)})
		})
	}
	return found
}

func paramsBeside(pkg *packages.Package, reason ast.Expr) (params map[string]any) {
	for expr := range pkg.TypesInfo.Types {
		call, ok := expr.(*ast.CallExpr)
		if !ok || call.Ellipsis.IsValid() || !slices.Contains(call.Args, reason) {
			continue
		}
		if signature, ok := pkg.TypesInfo.TypeOf(call.Fun).(*types.Signature); ok && signature.Variadic() {
			params = map[string]any{"cause": "x", "field": "x", "option": "x"} // which helpers add
			for pair := range slices.Chunk(call.Args[signature.Params().Len()-1:], 2) {
				params[constant.StringVal(pkg.TypesInfo.Types[pair[0]].Value)] = sampleOf(pkg.TypesInfo.TypeOf(pair[1]))
			}
		}
	}
	return params
}

func sampleOf(goType types.Type) any {
	if method, _, _ := types.LookupFieldOrMethod(goType, false, nil, "String"); method != nil {
		return "3"
	}
	switch name := goType.Underlying().String(); {
	case strings.HasPrefix(name, "map["):
		return ParamsOf("text", "3", "kind", "pair", "type", 1, "rank", 1, "chain", 1, "size", 1, "reason", "x", "winner", "x", "scores", 1, "spring", true)
	case name == "[]string":
		return []string{"x"}
	case name == "bool":
		return true
	case name == "float64":
		return 0.5
	case strings.Contains(name, "int"):
		return 2
	}
	return "3"
}

func namesIn(language Language, keep func(name string) bool) (names []string) {
	for _, entry := range catalogues[language]().Templates() {
		if name := entry.Name(); name != "" && !strings.HasSuffix(name, ".tmpl") && keep(name) {
			names = append(names, name)
		}
	}
	return names
}

func TestEachLanguageHasExactlyTheReasonsThatTheCodeGives(t *testing.T) {
	given := map[string]bool{}
	for _, use := range uses(t) {
		given[string(use.reason)] = true
	}
	isReason := func(name string) bool { return name[0] != '_' && !strings.Contains(name, ".") }
	for _, language := range Languages {
		assert.ElementsMatch(t, slices.Collect(maps.Keys(given)), namesIn(language, isReason), language)
	}
}

func TestEachSentenceGetsItsParams(t *testing.T) {
	checked := 0
	for _, use := range uses(t) {
		if use.params == nil {
			continue
		}
		checked++
		for _, language := range Languages {
			var text strings.Builder
			assert.NoError(t, catalogues[language]().ExecuteTemplate(&text, string(use.reason), use.params), use.at)
			assert.NotContains(t, text.String(), "%!", use.at)
			if language == Chinese && use.reason != "verbatim" {
				assert.Regexp(t, `[\p{Han}：]`, text.String(), use.at)
			}
		}
	}
	assert.Greater(t, checked, 200)
}

func TestEachLanguageHasTheTerms(t *testing.T) {
	terms := namesIn(English, func(name string) bool { return strings.Contains(name, ".") })
	constantsOf(t, "engine.Kind", func(_ *packages.Package, _ ast.Expr, kind string) {
		if kind != "" && !strings.Contains(kind, " ") {
			terms = append(terms, "kind."+kind)
		}
	})
	for _, language := range Languages {
		assert.Subset(t, namesIn(language, func(string) bool { return true }), terms, language)
	}
}

func TestACallersTextStaysTextAndShort(t *testing.T) {
	refusal := Refuse(nil, "not_a_number", "given", "{{.given}}"+strings.Repeat("王", 1000))
	assert.Len(t, []rune(refusal.Params["given"].(string)), longestText)
	assert.Equal(t, `line 7: "{{.given}}`+strings.Repeat("王", 30)+`" is not a whole number`, refusal.Within("on_line", "line", 7).Error())
	assert.NotContains(t, refusal.Params, "line", "a frame must leave a shared refusal as it was")
}
