/* Embedded Swift aligns the storage that all empty arrays share to a word, but Array.span traps unless it is
   aligned for the array's elements. So on armhf, the span of an empty [Double] would trap in half of all builds. */
OVERWRITE_SECTIONS {
    .data.swift : SUBALIGN(16) { *.swift.o(.data) }
}
