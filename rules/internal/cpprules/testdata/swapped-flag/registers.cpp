void copy(MachineInstrBuilder &MIB, MachineOperand &MO) {
  MIB.addReg(MO.getReg(), MO.isKill()); // want swapped-flag "getKillRegState"
  MIB.addReg(MO.getReg(), getKillRegState(MO.isKill()));
}
