import Sheen
import SheenModel

extension SplashRunner: ScreenHostDelegate {
    /// Views come from the model, so a screen that has lost its display is not worth its memory.
    package func takeKeptScreen(for display: any Display) -> Screen? { nil }

    package func screenDidAppear(_ screen: Screen) {
        views.add(on: screen, showing: viewState)
        screen.onTouch = { [unowned(unsafe) self] in
            subscribers.noteTouch(during: model.overlays.question)
            updateSubscribers()
        }
    }

    package func screenDidDisappear(_ screen: Screen) { views.remove(from: screen) }

    package func displaysDidChange() {
        updateSubscribers()
        onDisplaysChange?()
        scheduleTurn()
    }

    package func inputDevicesDidChange() { followDevices() }

    package func frameDidEnd() {
        onFrame?()
        if model.awaitsSettling { scheduleTurn() }
    }

    package func personDidAct() { send(.activity) }

    /// A slow board may read several taps in one turn. An earlier one may have changed the keyboard's page, and a touch
    /// on one of the old keys would be lost.
    package func touchWillBegin() {
        catchUpWithEvents()
        update()
    }

    /// The model takes every key, and the layers get none.
    package func press(_ key: Key, on screen: Screen?) { send(.key(key, isFromDevice: true)) }

    package func windowDidClose() { onWindowClose() }
}
