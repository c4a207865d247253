import Sheen
import SheenBehaviors
import SheenModel
import SheenProtocol
import SheenSplash

extension SplashRunner {
    func run(_ effect: Effect) {
        switch effect {
        case .reply(let reply, let request): takeReply(to: request)?.resolve(reply)
        case .replyOnceSaved(let reply, let request):
            let pending = takeReply(to: request)
            if let saveAndThen { saveAndThen { pending?.resolve(reply) } } else { pending?.resolve(reply) }
        case .saveNow: saveAndThen? {}
        case .answer(let outcome, let request): takeReply(to: request)?.resolve(outcome, typedText: typedText)
        case .announce(let answer): subscribers.note(answer)
        case .sendStatus(let request, let isTrusted):
            takeReply(to: request)?.resolve(.ok(status(listingKeyboard: isTrusted)))
        case .sendScreenshot(let request): sendScreenshot(to: request)
        case .loadTheme(let choice, let request): loadTheme(choice, for: request)

        case .stateChanged: hasChanged = true
        case .moveBar(let move): views.moveBar(move)
        case .edit(let prompt, let key): typedText.editor(of: prompt).handle(key)
        case .placeCaret(let prompt, let count): typedText.editor(of: prompt).charactersAfterCaret = count
        case .scroll(let overlay, let key, let otherwise):
            update()
            let hasScrolled = views.first?.scroll(overlay, for: key) == true
            if !hasScrolled, let otherwise { events.add(.gesture(otherwise, on: overlay)) }
        case .passOn(let key): onUnusedKey?(key)

        case .press(let key): press(key)
        case .type(let text): type(text)
        case .tap(let point, let request):
            guard let screen = prepareFirstScreen(for: request) else { return }
            syntheticInput.tap(point, on: screen)
            takeReply(to: request)?.resolve(.ok(nil))
        case .drag(let from, let to, let seconds, let request):
            guard let screen = prepareFirstScreen(for: request) else { return }
            syntheticInput.drag(from: from, to: to, seconds: seconds, on: screen) { [unowned(unsafe) self] in
                takeReply(to: request)?.resolve(.ok(nil))
                // Someone may be waiting for things to settle, and no frame need follow.
                scheduleTurn()
            }

        case .displays(let action): perform(action)
        case .saveEndRequest(let command): onEndRequest?(command)
        case .exit:
            abandonLongJobs()
            host.displays.close()
            onExit?()
        }
    }

    private func perform(_ action: DisplayAction) {
        let displays = host.displays
        switch action {
        case .release:
            displays.endTentativeHandOver()
            displays.release()
        case .hide: displays.hide()
        case .resume, .take:
            // A daemon that has stayed for an update has closed its displays.
            displays.reopen()
            if action == .take { displays.take() } else { displays.resume() }
        case .handOver(let timeout):
            displays.handOverToAnyProgram(timeout: timeout) { [events] _ in events.add(.handedOver) }
        case .giveWay(let timeout):
            displays.handOverToAnyProgram(
                timeout: timeout, onWithdrawal: { [events] in events.add(.cardFreed) },
                completion: { [events] _ in events.add(.handedOver) })
        case .makeWay(let timeout): displays.handOver(timeout: timeout) { [events] _ in events.add(.terminated) }
        case .yieldToConsole: displays.yieldToConsoleSwitch()
        case .setPower(let power):
            // A change of power is drawn at once.
            views.update(to: viewState)
            host.power = power
        }
    }

    private func sendScreenshot(to request: Request.ID) {
        update()
        guard let screen = firstScreen(for: request) else { return }
        screenshots.add(of: screen, for: request) { [unowned(unsafe) self] result in
            switch result {
            case .success(let file):
                takeReply(to: request)?.resolve(.ok(JSON(["bytes": JSON(file.count)])), followedBy: file)
            case .failure(let error): refuse(request, Refusal(.unavailable, error.description))
            }
        }
    }

    /// Gives each key straight to the model, not through the queue, so that no array holds more than one character of a
    /// secret.
    private func press(_ key: Key) {
        finishDrag()
        handle(.key(key))
    }

    private func type(_ text: WipedBytes) {
        var bytes = text.makeIterator()
        var decoder = UTF8()
        while true {
            switch decoder.decode(&bytes) {
            case .scalarValue(let scalar): press(scalar == "\n" ? .enter : .character(scalar))
            case .error: press(.character("\u{FFFD}"))
            case .emptyInput: return
            }
        }
    }

    /// There is one finger, so a drag under way is played to its end before any other input.
    private func finishDrag() {
        guard syntheticInput.isBusy else { return }
        syntheticInput.finish()
        handleWaitingEvents()
    }

    /// Brings the views up to date first, since a touch must land on what the state says is there.
    private func prepareFirstScreen(for request: Request.ID) -> Screen? {
        finishDrag()
        update()
        return firstScreen(for: request)
    }

    /// The first screen. If there is none, this refuses the request.
    private func firstScreen(for request: Request.ID) -> Screen? {
        if host.screens.isEmpty { refuse(request, Refusal(.unavailable, "there is no display")) }
        return host.screens.first
    }

    func refuse(_ request: Request.ID, _ refusal: Refusal) { takeReply(to: request)?.resolve(.error(refusal)) }
}
