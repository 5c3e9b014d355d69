package local

import (
	"fmt"
	"regexp"
	"strings"

	"stategraph/graphstate"
	"stategraph/runner"
)

// picture is a slice as boxes and arrows. An arrow points the way that a value flows.
type picture struct {
	boxes  []box
	index  map[graphstate.Node]int
	arrows []arrow
}

type box struct {
	lines []string
	role  string // changed, written or read
}

type arrow struct {
	from, to int
	reading  bool
}

var fills = map[string]string{"changed": "#ffd8a8", "written": "#fff3bf", "read": "#f1f3f5"}

func (i impact) picture(slice *runner.Slice) picture {
	p := picture{index: map[graphstate.Node]int{}}
	for _, edit := range i.Changed {
		p.add(edit.Node, "changed", strings.TrimSuffix(edit.Verb+" at "+edit.Where, " at "))
	}
	drawn := map[graphstate.Node]bool{}
	for _, node := range i.Write {
		p.add(node, "written")
		for path, step := i.Why[node].Path, 1; step < len(path); step++ {
			if !drawn[path[step]] {
				drawn[path[step]] = true
				p.arrows = append(p.arrows, arrow{from: p.add(path[step-1], "written"), to: p.add(path[step], "written")})
			}
		}
	}
	for _, node := range i.Read {
		p.add(node, "read", "read")
	}
	for _, node := range i.Read {
		if reader := slice.Reader(node); reader != "" {
			p.arrows = append(p.arrows, arrow{from: p.index[node], to: p.add(reader, "written"), reading: true})
		}
	}
	return p
}

func (p *picture) add(node graphstate.Node, role string, notes ...string) int {
	if _, known := p.index[node]; !known {
		p.index[node] = len(p.boxes)
		p.boxes = append(p.boxes, box{append([]string{string(node)}, notes...), role})
	}
	return p.index[node]
}

var mermaidSyntax = regexp.MustCompile(`[^\pL\pN _.:/-]`)

func (p picture) mermaid() string {
	var out strings.Builder
	out.WriteString("flowchart LR\n")
	for i, box := range p.boxes {
		var lines []string
		for _, line := range box.lines {
			lines = append(lines, mermaidSyntax.ReplaceAllStringFunc(line, func(s string) string { return fmt.Sprintf("#%d;", []rune(s)[0]) }))
		}
		fmt.Fprintf(&out, "  n%d[\"%s\"]:::%s\n", i, strings.Join(lines, "<br>"), box.role)
	}
	for _, arrow := range p.arrows {
		fmt.Fprintf(&out, "  n%d %s n%d\n", arrow.from, map[bool]string{false: "-->", true: "-.->"}[arrow.reading], arrow.to)
	}
	for _, role := range []string{"changed", "written", "read"} {
		fmt.Fprintf(&out, "  classDef %s fill:%s,color:#000\n", role, fills[role])
	}
	return out.String()
}

func (p picture) dot() string {
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "&", "&amp;")
	var out strings.Builder
	out.WriteString("digraph impact {\n  rankdir=LR\n  node [shape=box style=filled]\n")
	for i, box := range p.boxes {
		fmt.Fprintf(&out, "  n%d [label=\"%s\" fillcolor=%q]\n", i, escape.Replace(strings.Join(box.lines, "\n")), fills[box.role])
	}
	for _, arrow := range p.arrows {
		fmt.Fprintf(&out, "  n%d -> n%d%s\n", arrow.from, arrow.to, map[bool]string{true: " [style=dashed]"}[arrow.reading])
	}
	return out.String() + "}\n"
}
