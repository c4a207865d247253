import Testing

struct ReleasedTranscriptTests {
    /// The release on both sides proves the transcript. Mixed versions meet after an upgrade, until the next boot.
    @Test(arguments: Version.allCases, Version.allCases)
    func theTranscriptHolds(client: Version, daemon: Version) throws {
        for section in try Transcript("transcript.txt").sections {
            let sandbox = try Sandbox(client: client)
            if section.needsDaemon {
                // The details were on by default then, and this is the upgrade step for that.
                try sandbox.startDaemon(daemon, "--details", "yes")
                try sandbox.awaitDaemon()
            }
            try sandbox.expectAsRecorded(section)
        }
    }
}
