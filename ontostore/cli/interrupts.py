"""A Ctrl-C that lands in a finaliser, where Python would print a traceback and carry on."""

import signal
import sys
import threading

# Long enough for the finaliser to be over.
_DELAY_SECONDS = 0.01


def repeat_lost_interrupts() -> None:
    report = sys.unraisablehook

    def repeat(lost: "sys.UnraisableHookArgs") -> None:
        if not issubclass(lost.exc_type, KeyboardInterrupt):
            return report(lost)
        timer = threading.Timer(_DELAY_SECONDS, signal.raise_signal, [signal.SIGINT])
        timer.daemon = True
        timer.start()

    sys.unraisablehook = repeat
