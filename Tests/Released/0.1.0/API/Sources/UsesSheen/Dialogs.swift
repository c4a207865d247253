func useDialog(_ dialog: Dialog, touch: Touch, context: LayoutContext) {
    let _: Layer = dialog
    let _: Bool = dialog.isDismissed
    dialog.dismiss()
    dialog.layout(in: context)
    let _: Bool = dialog.wants(touch)
}

func makeAlert(theme: Theme, handler: ((Int, String) -> Void)?) {
    let _: Alert = Alert(string)
    let _: Alert = Alert(
        string, message: string, buttons: strings, defaultButton: int, timeout: optionalDouble, theme: theme,
        handler: handler)
}

func useAlert(_ alert: Alert, key: Key, tick: inout Tick) {
    let _: Dialog = alert
    settable(&alert.title, as: String.self)
    settable(&alert.message, as: String.self)
    settable(&alert.buttons, as: [String].self)
    settable(&alert.defaultButton, as: Int.self)
    settable(&alert.qrText, as: String?.self)
    settable(&alert.handler, as: ((Int, String) -> Void)?.self)
    alert.choose(int)
    let _: Bool = alert.handle(key)
    alert.advance(&tick)
}

func usePrompt(_ prompt: Prompt, theme: Theme, handler: ((WipedBytes?) -> Void)?, key: Key) {
    let _: Dialog = prompt
    let _: Prompt = Prompt(string)
    let _: Prompt = Prompt(string, isSecret: bool, theme: theme, handler: handler)
    let _: Bool = prompt.isSecret
    settable(&prompt.title, as: String.self)
    settable(&prompt.handler, as: ((WipedBytes?) -> Void)?.self)
    prompt.dismiss()
    let _: Bool = prompt.handle(key)
}
