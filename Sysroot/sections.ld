OVERWRITE_SECTIONS {
    /* Embedded Swift aligns the storage that all empty arrays share to a word, but Array.span traps unless it is
       aligned for the array's elements. So on armhf, the span of an empty [Double] would trap in half of all builds. */
    .data.swift : SUBALIGN(16) { *.swift.o(.data) }

    /* Closures' small destructors have no names for function-order.txt, and each would bring 64 KiB into memory. */
    .text.unnamed : { *(.text..L*) }

    /* Only the compiler reads these hashes, and they differ between two builds of the same source. */
    /DISCARD/ : { *(.swift_modhash) }
}
