import SheenDisplay

/// What a ``ScreenHost`` shows and takes input for: an application, or the daemon's splash.
package protocol ScreenHostDelegate: AnyObject {
    /// A screen kept from an earlier display, to reuse on this display. With nil, the host makes a new screen.
    func takeKeptScreen(for display: any Display) -> Screen?
    /// The screen is on a display now, and has yet to draw there.
    func screenDidAppear(_ screen: Screen)
    /// The screen's display has gone. Its layers are still there.
    func screenDidDisappear(_ screen: Screen)
    /// Screens have come or gone, or the displays have changed hands.
    func displaysDidChange()
    /// An input device has come or gone, or Caps Lock has changed.
    func inputDevicesDidChange()
    /// A screen has drawn a frame, or has found that it needs none.
    func frameDidEnd()
    /// Someone has touched or pressed something, even if that only wakes the screen.
    func personDidAct()
    /// A touch is about to be matched to a layer, so any changes to the layers that have been put off are due.
    func touchWillBegin()
    /// A key from a device. There may be no screen.
    func press(_ key: Key, on screen: Screen?)
    func windowDidClose()
}
