"""What every lab needs in the browser: its styles, its keys, and word of its kernel."""

import traitlets

from .scripted import Scripted, asset, script

NOT_LIVE = "To make it live: Run ▸ Run All Cells"


class LabStatus(Scripted):
    """Unseen while the kernel is there. Without it, the lab becomes a picture with a notice."""

    _esm = script("touch.js", "stage_pager.js", "lab_status.js")
    _css = asset("lab.css")

    is_working = traitlets.Bool().tag(sync=True)  # If that lasts, the lab says so.
    notices = traitlets.Dict(
        {
            "ended": f"The kernel has stopped, so this is only a picture. {NOT_LIVE}.",
            "unreachable": "The kernel cannot be reached, so this is only a picture. "
            "Is the server still running?",
        }
    ).tag(sync=True)
