"""An STM32F303 in unicorn, as a program that speaks the chip protocol of `emulators.py`.

The register model is strict: an unknown register, a peripheral with no clock, a pin with the wrong function or a wrong
baud rate ends the program with the reason. Code takes no emulated time, and handlers run when the core is at a WFI.
"""

import sys
from collections import deque
from pathlib import Path

from unicorn import UC_ARCH_ARM, UC_MODE_MCLASS, UC_MODE_THUMB, UC_PROT_EXEC, UC_PROT_READ, Uc
from unicorn.arm_const import UC_ARM_REG_LR, UC_ARM_REG_PC, UC_ARM_REG_SP, UC_CPU_ARM_CORTEX_M4

FLASH, RAM, RAM_SIZE = 0x0800_0000, 0x2000_0000, 40 * 1024
HANDLER_EXIT = FLASH + 0x3_F000  # spare flash, where we put a WFI for handlers to return to
WFI = b"\x30\xbf"
MOST_INSTRUCTIONS_AWAKE = 200_000
CLOCK_HZ, BAUD = 8_000_000, 115_200
BYTES_PER_MS = BAUD / 10 / 1000
LIGHT_PINS = (9, 8, 10, 15, 11, 14, 12, 13)
SYSTICK, EXTI0, USART1 = 15, 16 + 6, 16 + 37

AHBENR, APB2ENR = 0x4002_1014, 0x4002_1018
A_IDR = 0x4800_0010
C_MODER, C_PUPDR, C_AFRL = 0x4800_0800, 0x4800_080C, 0x4800_0820
E_MODER, E_ODR = 0x4800_1000, 0x4800_1014
IMR, RTSR, FTSR, PR = 0x4001_0400, 0x4001_0408, 0x4001_040C, 0x4001_0414
CR1, BRR, ISR, ICR, RDR, TDR = 0x4001_3800, 0x4001_380C, 0x4001_381C, 0x4001_3820, 0x4001_3824, 0x4001_3828
TICK_CTRL, TICK_LOAD, TICK_VAL, ISER0, ISER1 = 0xE000_E010, 0xE000_E014, 0xE000_E018, 0xE000_E100, 0xE000_E104
UE, RE, TE, ORE, RXNE, TXE = 1, 4, 8, 8, 32, 128  # RXNE and TXE are also the places of their enable bits in CR1

# Each register that the model knows, with the bit that turns on its clock.
CLOCKS = {
    **dict.fromkeys([AHBENR, APB2ENR, IMR, RTSR, FTSR, PR, TICK_CTRL, TICK_LOAD, TICK_VAL, ISER0, ISER1]),
    A_IDR: (AHBENR, 17),
    **dict.fromkeys([C_MODER, C_PUPDR, C_AFRL], (AHBENR, 19)),
    **dict.fromkeys([E_MODER, E_ODR], (AHBENR, 21)),
    **dict.fromkeys([CR1, BRR, ISR, ICR, RDR, TDR], (APB2ENR, 14)),
}


def require(condition, fault):
    if not condition:
        raise RuntimeError(fault)


def hex_chunks(path):
    base = 0
    for line in path.read_text().split():
        record = bytes.fromhex(line[1:])
        require(sum(record) % 256 == 0, f"{path} is corrupt")
        if record[3] == 4:
            base = int.from_bytes(record[4:-1]) << 16
        elif record[3] == 0:
            yield base + int.from_bytes(record[1:3]), record[4:-1]


class Chip:
    def __init__(self, image, button_down):
        self.registers = dict.fromkeys(CLOCKS, 0) | {ISR: TXE, A_IDR: int(button_down)}
        self.incoming, self.sent = deque(), bytearray()
        self.overrun_due = False
        self.byte_times = self.lights = self.sleeps = 0
        self.cpu = Uc(UC_ARCH_ARM, UC_MODE_THUMB | UC_MODE_MCLASS)
        self.cpu.ctl_set_cpu_model(UC_CPU_ARM_CORTEX_M4)
        self.cpu.mem_map(FLASH, 256 * 1024, UC_PROT_READ | UC_PROT_EXEC)
        self.cpu.mem_map(RAM, RAM_SIZE)
        self.cpu.mem_write(RAM, b"\xa5" * RAM_SIZE)  # real RAM does not start as zeros
        for page in {address & ~0xFFF for address in CLOCKS}:
            self.cpu.mmio_map(page, 0x1000, self.read, page, self.write, page)
        for address, data in hex_chunks(image):
            self.cpu.mem_write(address, data)
        self.cpu.mem_write(HANDLER_EXIT, WFI)
        self.vectors = [int.from_bytes(self.cpu.mem_read(FLASH + 4 * n, 4), "little") for n in range(USART1 + 1)]
        self.cpu.reg_write(UC_ARM_REG_SP, self.vectors[0])
        self.asleep_at = None
        self.run_main(self.vectors[1])
        self.check_setup()

    def check_setup(self):
        r = self.registers
        require(r[C_MODER] >> 8 & 0xF == 0b1010 and r[C_AFRL] >> 16 & 0xFF == 0x77, "PC4 and PC5 are not on USART1")
        require(r[CR1] & ~(RXNE | TXE) == UE | RE | TE, "USART1 is not on as 8N1")
        require(r[BRR] and abs(CLOCK_HZ / r[BRR] / BAUD - 1) < 0.02, "USART1 is not at 115200 baud")
        require(r[E_MODER] >> 16 == 0x5555, "PE8 to PE15 are not outputs")
        require(r[TICK_CTRL] == 0b111 and r[TICK_LOAD] + 1 == CLOCK_HZ // 1000, "SysTick does not interrupt at 1 kHz")
        require(r[ISER0] >> 6 & 1 and r[ISER1] >> 5 & 1, "EXTI0 and USART1 are not both enabled in the NVIC")

    def check_clock(self, address):
        if clock := CLOCKS[address]:
            require(self.registers[clock[0]] >> clock[1] & 1, "a peripheral was used with its clock off")

    def read(self, _cpu, offset, _size, page):
        self.check_clock(address := page + offset)
        if address == RDR:
            self.registers[ISR] &= ~RXNE
        return self.registers[address]

    def write(self, _cpu, offset, _size, value, page):
        self.check_clock(address := page + offset)
        r = self.registers
        if address == TDR:
            require(r[ISR] & TXE, "TDR was written before it was empty")
            r[ISR] &= ~TXE
            self.sent.append(value)
        elif address == ICR:
            r[ISR] &= ~(value & ORE)
        elif address == PR:
            r[PR] &= ~value
        elif address in (ISER0, ISER1):
            r[address] |= value
        else:
            r[address] = value

    def run_to_wfi(self, start):
        self.cpu.emu_start(start, 0, count=MOST_INSTRUCTIONS_AWAKE)
        return self.cpu.reg_read(UC_ARM_REG_PC)

    def run_main(self, start):
        stopped_at = self.run_to_wfi(start)
        if stopped_at != self.asleep_at:
            require(self.cpu.mem_read(stopped_at - 2, 2) == WFI, "the main loop does not sleep")
            self.asleep_at = stopped_at
        self.sleeps += 1

    def interrupt(self, number):
        self.cpu.reg_write(UC_ARM_REG_LR, HANDLER_EXIT | 1)
        require(self.run_to_wfi(self.vectors[number]) == HANDLER_EXIT + 2, "a handler does not return")

    def uart_is_calling(self):
        flags, enabled = self.registers[ISR], self.registers[CR1]
        return flags & enabled & (RXNE | TXE) or (flags & ORE and enabled & RXNE)

    def pass_byte_time(self):
        r = self.registers
        r[ISR] |= TXE
        if self.incoming:
            r[RDR] = self.incoming.popleft()
            r[ISR] |= RXNE | (ORE if self.overrun_due else 0)
            self.overrun_due = False
        if self.uart_is_calling():
            self.interrupt(USART1)
            require(not self.uart_is_calling(), "the CPU is trapped in the USART1 handler")

    def pass_millisecond(self):
        """The main loop gets one turn, after the handlers: switching for each byte would double the cost."""
        main = self.cpu.context_save()
        if self.registers[PR] & self.registers[IMR]:
            self.interrupt(EXTI0)
            require(not self.registers[PR], "the CPU is trapped in the EXTI0 handler")
        self.interrupt(SYSTICK)
        count, self.byte_times = divmod(self.byte_times + BYTES_PER_MS, 1)
        if self.incoming or self.registers[CR1] & TXE:
            for _ in range(int(count)):
                self.pass_byte_time()
        self.cpu.context_restore(main)
        self.run_main(self.asleep_at | 1)

    def set_button(self, down):
        r = self.registers
        if down != r[A_IDR]:
            r[A_IDR] = int(down)
            r[PR] |= r[RTSR if down else FTSR] & 1

    def run(self, ms):
        for elapsed_ms in range(1, ms + 1):
            self.pass_millisecond()
            if self.registers[E_ODR] != self.lights:
                self.lights = self.registers[E_ODR]
                print("lights", elapsed_ms, sum((self.lights >> pin & 1) << n for n, pin in enumerate(LIGHT_PINS)))
        print("done", self.sleeps, self.sent.hex(), flush=True)
        self.sent.clear()
        self.sleeps = 0


def main(image):
    chip = Chip(image, button_down=False)
    for line in sys.stdin:
        match line.split():
            case ["run", ms]:
                chip.run(int(ms))
            case ["receive", data]:
                chip.incoming.extend(bytes.fromhex(data))
            case ["button", down]:
                chip.set_button(down == "1")
            case ["overrun"]:
                chip.overrun_due = True
            case ["reset"]:
                chip = Chip(image, button_down=chip.registers[A_IDR])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
