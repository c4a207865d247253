import Testing

/// The static program for x86-64, on the oldest CPU that it is for.
struct StaticBuildTests {
    @Test func itNeedsNoOtherFile() throws { try StaticProgram.intel.expectSelfContained() }

    @Test func itDrawsWhatTheUsualProgramDoes() throws {
        try StaticProgram.intel.expectTheUsualProgramsScriptsAndPictures()
    }

    @Test func itDrawsTheTourAsTheOthersDo() throws { try StaticProgram.intel.expectTheNativeProgramsTour() }
}
