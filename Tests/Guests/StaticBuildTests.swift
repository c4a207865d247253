import Testing

/// The static programs for the CPUs that the guests have.
@Suite(.serialized)
struct StaticBuildTests {
    static let programs: [StaticProgram] = [.intel, .arm64, .armhf]

    @Test(arguments: programs)
    func itNeedsNoOtherFile(program: StaticProgram) throws {
        try program.expectSelfContained()
    }

    @Test func itDrawsTheTourAsTheOthersDo() throws {
        try StaticProgram.intel.expectTheNativeProgramsTour()
    }
}
