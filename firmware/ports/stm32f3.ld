MEMORY {
    FLASH (rx) : ORIGIN = 0x08000000, LENGTH = 256K
    RAM (rw)   : ORIGIN = 0x20000000, LENGTH = 40K
}

ENTRY(on_reset)

SECTIONS {
    .text : {
        LONG(ORIGIN(RAM) + LENGTH(RAM)) /* the initial stack pointer */
        KEEP(*(.vectors))
        *(.text*) *(.rodata*)
        . = ALIGN(4);
    } > FLASH
    .data : { data_start = .; *(.data*) . = ALIGN(4); data_end = .; } > RAM AT > FLASH
    data_image = LOADADDR(.data);
    .bss (NOLOAD) : { bss_start = .; *(.bss*) bss_end = .; } > RAM
}
