package riscv

import "reviewbot/internal/lift/machine"

func load(bits int, signed bool) row {
	return row{operands: "xm", rv64: bits == 64 || bits == 32 && !signed, run: func(c cpu) {
		c.set(c.Load(c.address(1), bits).Extend(c.WordBits(), signed))
	}}
}

func store(bits int) row {
	return row{operands: "xm", rv64: bits == 64, run: func(c cpu) { c.Store(c.address(1), c.x(0).Low(bits)) }}
}

// amos holds the IR's name for each atomic memory operation.
var amos = map[string]string{
	"swap": "xchg", "add": "add", "and": "and", "or": "or", "xor": "xor", "min": "min", "max": "max", "minu": "umin", "maxu": "umax",
}

func memoryRows() map[string]row {
	rows := map[string]row{
		"lb": load(8, true), "lh": load(16, true), "lw": load(32, true), "ld": load(64, true),
		"lbu": load(8, false), "lhu": load(16, false), "lwu": load(32, false),
		"sb": store(8), "sh": store(16), "sw": store(32), "sd": store(64),
	}
	for size, bits := range map[string]int{"w": 32, "d": 64} {
		rv64 := bits == 64
		rows["lr."+size] = row{"xa", load(bits, true).run, rv64}
		// With one thread, a reservation is never lost.
		rows["sc."+size] = row{"xxa", func(c cpu) {
			c.Store(c.address(2), c.x(1).Low(bits))
			c.set(c.read("zero"))
		}, rv64}
		for name, update := range amos {
			rows["amo"+name+"."+size] = row{"xxa", func(c cpu) { c.set(c.Update(c.address(2), c.x(1).Low(bits), machine.Updates[update])) }, rv64}
		}
	}
	return rows
}
