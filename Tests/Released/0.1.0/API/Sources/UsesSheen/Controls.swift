func useControl(_ control: Control, touch: Touch, key: Key) {
    let _: Layer = control
    settable(&control.isFocused, as: Bool.self)
    let _: Bool = control.isPressed
    let _: Bool = control.wants(touch)
    control.handle(touch)
    let _: Bool = control.handle(key)
}

func useButton(_ button: Button, theme: Theme, action: (() -> Void)?, context: LayoutContext) {
    let _: Control = button
    let _: Button = Button(string)
    let _: Button = Button(string, theme: theme, action: action)
    let _: Button = Button(string) {}
    settable(&button.title, as: String.self)
    settable(&button.action, as: (() -> Void)?.self)
    button.layout(in: context)
}

func useToggle(_ toggle: Toggle, theme: Theme, onChange: ((Bool) -> Void)?, tick: inout Tick, context: LayoutContext) {
    let _: Control = toggle
    let _: Toggle = Toggle()
    let _: Toggle = Toggle(isOn: bool, theme: theme, onChange: onChange)
    settable(&toggle.isOn, as: Bool.self)
    settable(&toggle.onChange, as: ((Bool) -> Void)?.self)
    toggle.advance(&tick)
    toggle.layout(in: context)
}

func makeSlider(range: ClosedRange<Double>, theme: Theme, onChange: ((Double) -> Void)?) {
    let _: Slider = Slider()
    let _: Slider = Slider(value: double, in: range, theme: theme, onChange: onChange)
}

func useSlider(_ slider: Slider, touch: Touch, key: Key, context: LayoutContext) {
    let _: Control = slider
    let _: ClosedRange<Double> = slider.range
    settable(&slider.value, as: Double.self)
    settable(&slider.onChange, as: ((Double) -> Void)?.self)
    slider.layout(in: context)
    let _: Bool = slider.wants(touch)
    slider.handle(touch)
    let _: Bool = slider.handle(key)
}
