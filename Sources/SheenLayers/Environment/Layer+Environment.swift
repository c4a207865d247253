// An environment is handed down when it changes or a sublayer is added, so it costs nothing in a frame.
extension Layer {
    /// The environment values and focus scope that a layer sets itself. Most layers set none, and have no such object.
    final class Overrides {
        var values: Environment = Environment() {
            didSet { direction = values.language.map { LayoutDirection(of: $0) } }
        }
        var focus: Focus?
        private(set) var direction: LayoutDirection?
    }

    /// What this layer sets for itself and for all that it holds. The rest is inherited.
    public final var environment: Environment {
        get { overrides?.values ?? Environment() }
        set { if newValue != environment { changeOverrides { $0.values = newValue } } }
    }

    /// The focus scope of the controls within this layer. Nil if they share the superlayer's.
    package final var focusScope: Focus? {
        get { overrides?.focus }
        set { if newValue !== focusScope { changeOverrides { $0.focus = newValue } } }
    }

    /// Its own direction, or else that of its own language. Nil if it has neither.
    package final var ownDirection: LayoutDirection? { layoutDirection ?? overrides?.direction }

    /// The environment in force.
    package final var inherited: ResolvedEnvironment { resolvedEnvironment ?? ResolvedEnvironment() }

    /// For a widget's initializer: sets its own environment, and calls `environmentDidChange` so that it styles itself.
    package final func start(in own: Environment) {
        if own != Environment() {
            overrides = Overrides()
            overrides?.values = own
            resolvedEnvironment = ResolvedEnvironment(own)
        }
        environmentDidChange(EnvironmentChange(old: nil, new: inherited))
        handDownEnvironment()
    }

    private func handDownEnvironment() {
        // A layer that is in no tree has nothing to hand down, and its sublayers keep their look until it is in one.
        guard let resolvedEnvironment else { return }
        for sublayer in sublayers { sublayer.inherit(resolvedEnvironment) }
        mask?.inherit(resolvedEnvironment)
    }

    package final func inherit(_ outer: ResolvedEnvironment) {
        guard outer !== outerEnvironment else { return }
        outerEnvironment = outer
        resolveEnvironment()
    }

    private func changeOverrides(_ change: (Overrides) -> Void) {
        let own = overrides ?? Overrides()
        change(own)
        overrides = own
        resolveEnvironment()
    }

    private func resolveEnvironment() {
        let old = inherited
        resolvedEnvironment =
            overrides.map { ResolvedEnvironment($0.values, focus: $0.focus, within: outerEnvironment) }
            ?? outerEnvironment
        setNeedsLayout()
        environmentDidChange(EnvironmentChange(old: old, new: inherited))
        handDownEnvironment()
    }
}
