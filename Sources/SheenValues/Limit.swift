import SheenBase

/// The limits that users can run into. An error for exceeding one names the limit.
package enum Limit {
    package static var lineBytes: Int { 65_536 }
    /// The most bytes in a `choose` command, which has all of its items on one line.
    package static var listLineBytes: Int { 1_048_576 }
    /// How many clients at once can be in the middle of a line that is longer than ``lineBytes``.
    package static var longLines: Int { 8 }
    package static var items: Int { 2000 }
    package static var itemBytes: Int { 4096 }
    /// Of the text in one user's open overlays, and again in that user's kept answers. It keeps the saved state small
    /// enough to be written in one turn of the loop.
    package static var overlayBytes: Int { listLineBytes }
    package static var checklistSteps: Int { 32 }
    package static var clients: Int { 256 }
    package static var buttons: Int { 16 }
    /// The most buttons that a list or a prompt has besides OK and Cancel.
    package static var extraButtons: Int { 2 }
    package static var sheets: Int { 8 }
    /// The most open questions of one user. ``answers`` is the most stored answers of one user.
    package static var openQuestions: Int { 32 }
    package static var answers: Int { 64 }
    package static var steps: Int { 64 }
    package static var fileBytes: Int { INIFile.sizeLimit }
    /// The most bytes that can be typed into a prompt.
    package static var promptBytes: Int { 1024 }
    /// The most bytes in one `type` command, in which every character is a key press.
    package static var typeCommandBytes: Int { 2 * promptBytes }
    /// The most bytes in a QR code. With more, the code would be too fine for a small screen.
    package static var qrCodeBytes: Int { 512 }
    /// The most names that `set` stores. ``valueBytes`` limits the text of each.
    package static var values: Int { 64 }
    package static var valueBytes: Int { 1024 }
    /// The most frames in an animation that has a file for each frame.
    package static var frames: Int { 2000 }
    package static var gradientColors: Int { 32 }
    /// The range of a sheet's corner radius, in points.
    package static var sheetRadii: ClosedRange<Double> { 0...60 }
}
