/// What an init has done since it was last asked.
package struct BootReport: Equatable {
    /// The fraction of its jobs that are done. Nil if there is no telling.
    package var jobsDone: Double?
    /// Lines for the details log.
    package var lines: [String] = []
    /// Whether it has stopped at a rescue shell, which the splash must not hide.
    package var needsConsole: Bool = false

    package init(jobsDone: Double? = nil, lines: [String] = [], needsConsole: Bool = false) {
        self.jobsDone = jobsDone
        self.lines = lines
        self.needsConsole = needsConsole
    }
}
