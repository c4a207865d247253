SECTIONS {
    /* Nothing in the program unwinds the stack, so its libraries' tables for that are dead weight. */
    /DISCARD/ : { EXCLUDE_FILE(*crtbegin*.o *crtend*.o) *(.eh_frame) }
} INSERT AFTER .text;
