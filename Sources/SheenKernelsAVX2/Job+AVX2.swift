#if arch(x86_64)
    import SheenKernels

    extension Job {
        /// This module alone is compiled for AVX2. Exporting only the interface keeps Embedded Swift from compiling
        /// the body again in a caller, without it.
        @export(interface)
        package func runOnAVX2() { runInline() }
    }

    extension Blend {
        @export(interface)
        package func runOnAVX2() { runInline() }
    }
#endif
