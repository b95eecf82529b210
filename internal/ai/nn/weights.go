package nn

import (
	"embed"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/tuning"
)

//go:embed weights/*.safetensors
var weightFiles embed.FS

// model is one game's networks, each loaded on first use.
type model struct {
	defaults      engine.Rules // the rules that they were trained under
	actions       actionTable
	player, judge func() *network
}

// models has a model for each game, by the game's name.
var models = map[string]*model{}

func modelFor(rules engine.Rules) *model { return models[rules.Name()] }

func init() {
	for _, rules := range engine.Games() {
		lazily := func(name string) func() *network {
			return sync.OnceValue(func() *network { return openTensors(tuning.For(rules).Networks).network(name) })
		}
		models[rules.Name()] = &model{defaults: rules, actions: newActionTable(rules), player: lazily("player"), judge: lazily("judge")}
	}
}

// tensorFile is an embedded safetensors file. Its methods panic on a fault,
// since only a broken build can cause one.
type tensorFile struct {
	data    *io.SectionReader
	entries map[string]struct {
		Shape   []int    `json:"shape"`
		Offsets [2]int64 `json:"data_offsets"`
	}
}

func mustLoad(err error) {
	if err != nil {
		panic(fmt.Errorf("nn: the embedded weights are damaged: %w", err))
	}
}

func openTensors(path string) *tensorFile {
	file, err := weightFiles.Open(path)
	mustLoad(err)
	var headerSize int64
	mustLoad(binary.Read(file, binary.LittleEndian, &headerSize))
	tensors := &tensorFile{data: io.NewSectionReader(file.(io.ReaderAt), 8+headerSize, math.MaxInt32)}
	mustLoad(json.UnmarshalRead(io.LimitReader(file, headerSize), &tensors.entries))
	return tensors
}

func (f *tensorFile) network(name string) *network {
	net := &network{
		embed:    sparseMatrix{f.matrices(name+".embed", sparsePlace)[0]},
		head:     denseMatrix{f.matrices(name+".head", densePlace)[0]},
		upBias:   f.floats(name + ".up_bias"),
		headBias: f.floats(name + ".head_bias"),
	}
	down := f.matrices(name+".down", sparsePlace)
	for block, up := range f.matrices(name+".up", densePlace) {
		net.up, net.down = append(net.up, denseMatrix{up}), append(net.down, sparseMatrix{down[block]})
	}
	return net
}

// matrices reads one matrix, or a stack of them.
func (f *tensorFile) matrices(name string, place func(int) (row, column int)) []matrix {
	weights, scales := f.bytes(name), f.floats(name+"_scale")
	shape := f.entries[name].Shape
	rows, columns := shape[len(shape)-2], shape[len(shape)-1]
	var stack []matrix
	for first := 0; first < len(scales); first += rows {
		stack = append(stack, newMatrix(weights[first*columns:][:rows*columns], scales[first:][:rows], place))
	}
	return stack
}

func (f *tensorFile) floats(name string) []float32 {
	raw := f.bytes(name)
	values := make([]float32, len(raw)/4)
	_, err := binary.Decode(raw, binary.LittleEndian, values)
	mustLoad(err)
	return values
}

func (f *tensorFile) bytes(name string) []byte {
	entry, ok := f.entries[name]
	if !ok {
		mustLoad(fmt.Errorf("there is no tensor %s", name))
	}
	raw := make([]byte, entry.Offsets[1]-entry.Offsets[0])
	_, err := f.data.ReadAt(raw, entry.Offsets[0])
	mustLoad(err)
	return raw
}
