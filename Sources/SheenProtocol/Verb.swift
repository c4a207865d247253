/// The first word of a command.
package enum Verb: String, CaseIterable, Sendable {
    case progress, phase, title, message, note, log, mode, fail, watch, unwatch
    case alert, ask, sheet, detent, dismiss, answer
    case key, type, tap, drag
    case theme, sync, status, screenshot, release, hide, resume, quit, wait

    /// Whether the rest of the line is its text, with no options.
    package var takesText: Bool { [.title, .message, .note, .log, .fail, .type].contains(self) }

    package var usage: String {
        switch self {
        case .progress: "progress N|pulse [--duration S] [--curve NAME] [--boot]"
        case .phase: "phase FROM TO [--seconds S]"
        case .title, .message, .note, .log, .fail, .type: rawValue + " [TEXT]"
        case .mode: "mode boot|update|shutdown|reboot [--watch PID]"
        case .watch, .unwatch: rawValue + " PID"
        case .alert:
            "alert TITLE [MESSAGE] [--button B]… [--default N] [--timeout S] [--qr TEXT] [--detach] [--id NAME]"
        case .ask: "ask PROMPT [--secret] [--timeout S] [--id NAME]"
        case .sheet:
            "sheet TITLE [TEXT] [--log] [--playground] [--detent medium|large] [--radius N] [--colors A,B,…] [--angle DEG]"
                + " [--no-grabber] [--undimmed] [--edge-attached] [--qr TEXT] [--id NAME]"
        case .detent: "detent medium|large [--id NAME]"
        case .dismiss: "dismiss [--all] [--id NAME]"
        case .answer: "answer ID"
        case .key: "key NAME"
        case .theme: "theme NAME|FILE"
        case .tap: "tap X Y"
        case .drag: "drag X1 Y1 X2 Y2 [--seconds S]"
        case .quit: "quit [--if-booting] [--keep] [--timeout S]"
        case .wait: "wait [--hidden]"
        case .resume: "resume [--take]"
        case .sync, .status, .screenshot, .release, .hide: rawValue
        }
    }

    /// A one-line summary, and then the details.
    package var help: String {
        switch self {
        case .progress:
            """
            Moves the bar.
            N is a percentage, such as 42, 42.5, 42,5 or 42%, or a fraction such as 3/8. It is
            clamped to 0…100, and counts within the current phase. `pulse` is for no known amount.
            The move takes 1 s unless --duration says otherwise; 0 jumps. Curves: linear, ease-in,
            ease-out, ease-in-out (used when none is named) and default. With --boot, N is of the whole
            bar, counts only in mode boot, and never moves the bar back.
            """
        case .phase:
            """
            Gives a part of the bar to the next step.
            The bar moves to FROM, and later progress values fill the part up to TO. With
            --seconds, it also creeps to TO by itself in that time.
            """
        case .title: "Sets the line above the bar.\nWith no text, it clears the line."
        case .message: "Sets the line under the bar.\nWith no text, it clears the line."
        case .note:
            "Sets the line at the bottom.\nIt replaces Sheen's own warning, which comes back when the note is cleared."
        case .log: "Adds a line to the details.\nThey keep the last 2,000 lines. Escape or a swipe up shows them."
        case .mode:
            """
            Starts a screen afresh.
            It resets the bar, the phase, the texts and any failure, but not overlays or details.
            With --watch, the screen shows a failure if that process ends before the bar is full.
            """
        case .fail: "Shows that something went wrong.\nThe bar turns red, and the text stays until the next `mode`."
        case .watch:
            """
            Begins a step of an update, as `sheen run` does.
            It shows the update screen, and keeps its phase and title if it is already up. If that
            process ends before `unwatch`, the screen shows a failure.
            """
        case .unwatch: "Ends a step of an update.\nIts process may now end."
        case .alert:
            """
            Asks a question with buttons, and prints the choice.
            There may be up to 16 buttons; with none, there is one that says OK. The timeout picks
            the default button, which counts from 1, or else the first. Alerts wait in order.
            --detach prints an id at once, for `answer`. Repeating an --id changes that alert.
            --qr shows a link or other text as a QR code.
            """
        case .ask:
            "Asks for a line of text, and prints it.\n--secret masks it. Escape, Cancel or the timeout cancels the question."
        case .sheet:
            """
            Presents a sheet, on top of any other.
            --log shows the details, and --playground has controls that change the sheet itself.
            The radius is from 0 to 60. Colours are #rgb, #rrggbb or #rrggbbaa, and several make a
            gradient, whose --angle is as in CSS. --undimmed leaves what is behind the medium detent
            bright and usable. --edge-attached keeps it from filling a short screen. Repeating an
            --id changes that sheet. --qr shows a link or other text as a QR code.
            """
        case .detent: "Moves the top sheet, or the one named."
        case .dismiss:
            "Closes the top overlay, the one named, or all.\nWhoever waits for its answer is told that it was cancelled."
        case .answer: "Waits for a detached alert's choice, and prints it."
        case .key:
            """
            Presses a key.
            NAME is one character, or enter, escape, space, backspace, tab, backtab, up, down,
            left, right, pageup, pagedown, home or end.
            """
        case .type: "Types text, as if on a keyboard."
        case .tap:
            "Taps the first display.\nCoordinates are a screenshot's pixels. `status` says where the buttons are."
        case .drag:
            "Drags a finger over the first display.\nCoordinates are a screenshot's pixels. It takes 0.3 s unless --seconds says otherwise."
        case .theme:
            "Switches the theme.\nA NAME is default, classic or an installed theme's. A FILE has a dot or a slash in it.\nA theme with a mistake changes nothing."
        case .sync:
            "Waits until everything is drawn and has stopped moving.\nThe shimmer, pulsing, creeping and countdowns do not count."
        case .status: "Prints the state of the splash as JSON."
        case .screenshot:
            "Takes a PNG of the first display.\n`sheen screenshot FILE` writes it there, or to standard output for -."
        case .release: "Gives up the displays and input, and keeps the picture."
        case .hide: "Gives up the displays and input, to the text console."
        case .resume:
            """
            Takes the displays back after `release` or `hide`.
            While another program has them, the splash waits. With --take, it has a compositor let go
            at once, by switching away from its terminal.
            """
        case .quit:
            """
            Ends the splash.
            It goes back to the text console, unless another program has the display. --if-booting
            does so only in mode boot with no failure, once no question is open. --keep gives up the
            displays at once, and holds the picture until another program shows its own, or for the
            timeout (60 s), which asking again does not prolong. `sheen quit --force` kills a daemon
            that does not answer.
            """
        case .wait: "Waits until the daemon has exited.\nWith --hidden, only until no display shows the splash."
        }
    }
}
