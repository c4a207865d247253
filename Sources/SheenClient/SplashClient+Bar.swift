import SheenProtocol

// The bar and its texts.
extension SplashClient {
    /// Moves the bar to a percentage of the current phase, from 0 to 100, or makes it pulse for nil.
    ///
    /// The move takes `duration` seconds, by default one.
    public func progress(_ percent: Double?, duration: Double? = nil) throws(ClientError) {
        try perform(percent.map { .progress($0, duration: duration) } ?? .pulse)
    }

    /// Hides the bar and the percentage, until the next progress, phase, step or mode.
    public func hideProgress() throws(ClientError) { try perform(.hideBar) }

    /// Shows a checklist of up to 32 steps, or clears it for none.
    /// - Parameters:
    ///   - titles: What the steps are called.
    ///   - weights: One for each step, by which they share the bar. With none, all get the same.
    public func steps(_ titles: [String], weights: [Double] = []) throws(ClientError) {
        let weighting = weights.isEmpty ? [] : ["--weights", weights.map { $0.exactText }.joined(separator: ",")]
        try send(["steps"] + weighting + ["--"] + titles)
    }

    /// Marks a step, from 1, as running and those before it as done. Later progress values fill its part of the bar.
    public func step(_ number: Int, detail: String = "") throws(ClientError) {
        try perform(.step(number, detail: detail))
    }

    /// Shows a success: a tick, a full bar with the text under it, and no warning.
    ///
    /// It is refused while a failure shows, or a step has failed and has not been tried again.
    public func done(_ text: String = "") throws(ClientError) { try perform(.done(text)) }

    /// Shows an ending that is neither a success nor a failure, such as a rollback.
    public func notice(_ text: String) throws(ClientError) { try perform(.notice(text)) }

    /// Gives a part of the bar, in percent, to later progress values. With seconds, the bar also creeps through it.
    public func phase(from: Double, to: Double, seconds: Double? = nil) throws(ClientError) {
        try perform(.phase(from: from, to: to, seconds: seconds))
    }

    /// Sets the line above the bar.
    public func title(_ text: String) throws(ClientError) { try perform(.title(text)) }
    /// Sets the line under the bar.
    public func message(_ text: String) throws(ClientError) { try perform(.message(text)) }
    /// Sets the line at the bottom.
    public func note(_ text: String) throws(ClientError) { try perform(.note(text)) }
    /// Adds a line to the details.
    public func log(_ text: String) throws(ClientError) { try perform(.log(text)) }
    /// Shows a failure, until the next mode, watch, step or notice.
    public func fail(_ text: String) throws(ClientError) { try perform(.fail(text)) }

    /// Starts a screen afresh.
    ///
    /// The end of the process with the id `process` ends an update. That is a failure if the bar is not full, a step is
    /// running, or the kernel tells that its status was not 0.
    public func mode(_ mode: SplashMode, watching process: Int32? = nil) throws(ClientError) {
        try perform(.mode(mode, watching: process))
    }

    /// Begins a step of an update. If the process with that id ends before ``unwatch(_:)``, the screen shows a failure.
    public func watch(_ process: Int32) throws(ClientError) { try perform(.watch(process)) }
    /// Names the work of the next ``watch(_:)``, and the process whose end is to end the update's warning.
    ///
    /// A step that has failed is tried again only by one with the same name.
    public func job(_ name: String? = nil, caller: Int32? = nil) throws(ClientError) {
        try perform(.job(name: name, caller: caller))
    }
    /// Ends a step of an update, whose process may then end.
    public func unwatch(_ process: Int32) throws(ClientError) { try perform(.unwatch(process)) }
}
