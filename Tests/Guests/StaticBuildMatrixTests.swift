import Testing

/// The static programs that have to be emulated.
struct StaticBuildMatrixTests {
    @Test(arguments: [StaticProgram.arm64, .armhf])
    func itDrawsTheTourAsTheOthersDo(program: StaticProgram) throws {
        try program.expectTheNativeProgramsTour()
        try program.expectTheUsualProgramsScriptsAndPictures()
    }
}
