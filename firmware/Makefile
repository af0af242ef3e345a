# The images are committed so that installing Kermis needs no cross-compiler. Debian 12's toolchains reproduce them.
SHIPPED := ../server/kermis_server/board/images
IMAGES := uno.hex stm32f3.hex
CORE := $(sort $(wildcard core/*.c))
COMMON := $(CORE) $(wildcard core/*.h) Makefile
WARNINGS := -Wall -Wextra -Werror
FLAGS := -std=gnu11 -Os $(WARNINGS) -Icore

.PHONY: check images simulator clean
.DELETE_ON_ERROR:

check: $(IMAGES:%=build/%)
	@for image in $(IMAGES); do \
	    cmp build/$$image $(SHIPPED)/$$image || \
	    { echo "$$image does not match the source. Run 'make -C firmware images' and commit it."; exit 1; }; \
	done

images: $(IMAGES:%=build/%)
	cp $^ $(SHIPPED)

simulator: build/uno-simulator

clean:
	rm -rf build

# objcopy ends lines with CRLF, which Git may rewrite; with LF the comparison holds in any checkout on Linux.
build/uno.hex: ports/uno.c $(COMMON) | build
	avr-gcc $(FLAGS) -mmcu=atmega328p $< $(CORE) -o build/uno.elf
	avr-objcopy -O ihex -j .text -j .data build/uno.elf $@
	sed -i 's/\r$$//' $@

build/stm32f3.hex: ports/stm32f3.c ports/stm32f3.ld $(COMMON) | build
	arm-none-eabi-gcc $(FLAGS) -mcpu=cortex-m4 -mthumb -ffreestanding -nostdlib -T ports/stm32f3.ld \
	    $< $(CORE) -o build/stm32f3.elf
	arm-none-eabi-objcopy -O ihex build/stm32f3.elf $@
	sed -i 's/\r$$//' $@

build/uno-simulator: simulator/uno.c Makefile | build
	$(CC) -std=gnu11 -O2 $(WARNINGS) $< -lsimavr -o $@

build:
	mkdir $@
