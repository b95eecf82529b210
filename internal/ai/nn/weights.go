package nn

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"

	"github.com/go-json-experiment/json"
)

// tensorFile is a safetensors file. Its methods panic on a fault,
// since only a broken build can cause one.
type tensorFile struct {
	data    *io.SectionReader
	entries map[string]struct {
		Shape   []int    `json:"shape"`
		Offsets [2]int64 `json:"data_offsets"`
		// Only the entry __metadata__ has this.
		BombLimitInputs string `json:"bomb_limit_inputs"`
	}
}

func mustLoad(err error) {
	if err != nil {
		panic(fmt.Errorf("nn: the embedded weights are damaged: %w", err))
	}
}

func openTensors(data io.ReaderAt) *tensorFile {
	file := io.NewSectionReader(data, 0, math.MaxInt32)
	var headerSize int64
	mustLoad(binary.Read(file, binary.LittleEndian, &headerSize))
	tensors := &tensorFile{data: io.NewSectionReader(data, 8+headerSize, math.MaxInt32)}
	mustLoad(json.UnmarshalRead(io.LimitReader(file, headerSize), &tensors.entries))
	return tensors
}

func (f *tensorFile) network(name string) *network {
	net := &network{
		embed:    sparseMatrix{f.matrices(name+".embed", sparsePlace)[0]},
		head:     denseMatrix{f.matrices(name+".head", densePlace)[0]},
		upBias:   f.floats(name + ".up_bias"),
		headBias: f.floats(name + ".head_bias"),

		readsBombLimits: f.entries["__metadata__"].BombLimitInputs == "true",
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
