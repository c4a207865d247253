import Testing

/// What each release answered to commands, the present program answers too.
struct ReleasedTranscriptTests {
    @Test(arguments: Release.allCases)
    func theTranscriptHoldsButForTheChangesThatAreListed(release: Release) throws {
        let changes = try Transcript(at: Release.folder + "/changes.txt").sections
        for recorded in try Transcript(at: release.path("transcript.txt")).sections {
            let isChanged = recorded.title.hasPrefix("Changed later: ")
            let section = isChanged ? try #require(changes.first { $0.title == recorded.title }) : recorded
            let sandbox = try Sandbox()
            if section.needsDaemon {
                // The transcript of 0.1.0 relies on the details being on, and this flag is the upgrade step for that.
                try sandbox.startDaemon(release == .first ? ["--details", "yes"] : [])
                try sandbox.awaitDaemon()
            }
            try sandbox.expectAsRecorded(section)
        }
    }
}
