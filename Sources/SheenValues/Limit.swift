import SheenBase

/// The limits that users can meet. Each is refused by name.
package enum Limit {
    package static var lineBytes: Int { 65_536 }
    /// Of a `choose`, which has all of its items on one line.
    package static var listLineBytes: Int { 1_048_576 }
    /// How many clients can be in the middle of such a line.
    package static var longLines: Int { 8 }
    package static var items: Int { 2000 }
    package static var itemBytes: Int { 4096 }
    /// Of the text in one user's open overlays, and again in that user's kept answers. It keeps the saved state small
    /// enough to be written in one turn of the loop.
    package static var overlayBytes: Int { listLineBytes }
    package static var checklistSteps: Int { 32 }
    package static var clients: Int { 256 }
    package static var buttons: Int { 16 }
    /// Of a list or a prompt, beyond its OK and its Cancel.
    package static var extraButtons: Int { 2 }
    package static var sheets: Int { 8 }
    /// One user's open questions, and kept answers.
    package static var dialogs: Int { 32 }
    package static var answers: Int { 64 }
    package static var steps: Int { 64 }
    package static var fileBytes: Int { INIFile.sizeLimit }
    /// What can be typed into a prompt.
    package static var typedBytes: Int { 1024 }
    /// Of one `type`, in which every character is a key press.
    package static var typeBytes: Int { 2 * typedBytes }
    /// More would be too fine for a small screen.
    package static var qrCodeBytes: Int { 512 }
    /// The names that `set` keeps, and the bytes of each one's text.
    package static var values: Int { 64 }
    package static var valueBytes: Int { 1024 }
    /// Of an animation that has a file for each.
    package static var frames: Int { 2000 }
    package static var gradientColors: Int { 32 }
    /// Of a sheet's corners, in points.
    package static var sheetRadii: ClosedRange<Double> { 0...60 }
}
