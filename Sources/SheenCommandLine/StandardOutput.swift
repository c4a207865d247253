import SheenSystem

/// Where a tool prints its results. A line that cannot be written ends the tool with a failure.
package enum StandardOutput {
    package static func write(_ line: String) throws(Exit) {
        do { try FileDescriptor.standardOutput.writeLine(line) } catch { throw .failure(error) }
    }

    package static func write(bytes line: [UInt8]) throws(Exit) {
        do { try FileDescriptor.standardOutput.write(line + [0x0A]) } catch { throw .failure(error) }
    }
}
