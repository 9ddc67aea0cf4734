"""Driving the lecture app in a browser."""

SIZES = [(1920, 1080), (1280, 720), (1024, 768)]
# Names whatever is cut off, off the screen, scrolling or lying over the stage.
MISFITS = """() => {
    const box = element => element.getBoundingClientRect();
    const stage = box(document.querySelector('.nm-stage'));
    const parts = '.nm-bar > *, .nm-question, .nm-readout, .nm-controls > *, .nm-lab button';
    const outside = ({left, top, right, bottom}) =>
        Math.min(left, top, innerWidth - right, innerHeight - bottom) < -1;
    const overlaps = (a, b) => Math.min(
        a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 1.5;
    const misfits = [...document.querySelectorAll(parts)].filter(part => part.offsetWidth).filter(
        part => outside(box(part)) || overlaps(box(part), stage)
            || part.scrollWidth > part.clientWidth + 1
    ).map(part => part.textContent);
    for (const part of document.querySelectorAll('.nm-lecture :not(textarea)')) {
        const spills = part.scrollHeight > part.clientHeight || part.scrollWidth > part.clientWidth;
        if (spills && /auto|scroll/.test(getComputedStyle(part).overflow))
            misfits.push(`a scroll bar in ${part.className}`);
    }
    const page = document.scrollingElement;
    if (page.scrollHeight > innerHeight || page.scrollWidth > innerWidth) misfits.push('the page');
    const isSmall = stage.width < 0.6 * innerWidth && stage.height < 0.55 * innerHeight;
    if (outside(stage) || isSmall) misfits.push('the stage');
    return misfits;
}"""


def lasting_misfits(page):
    """MISFITS that are still there two frames later. A stage is fitted just before it is shown."""
    if not page.evaluate(MISFITS):
        return []
    page.evaluate("() => new Promise(go => requestAnimationFrame(() => requestAnimationFrame(go)))")
    return page.evaluate(MISFITS)


def arrived(page, name):
    """Wait until this lab is on the screen, and return it."""
    page.wait_for_function("name => location.hash.split('&')[0] == '#' + name", arg=name)
    lab = page.locator(".nm-lecture:has(.nm-bar[aria-busy=false]) .nm-lab")
    same = """() => document.querySelector('.nm-bar[aria-busy=false] h1')?.textContent
        === (document.querySelector('.nm-title')?.textContent ?? null)"""
    page.wait_for_function(same)
    lab.locator(".nm-stage canvas").first.wait_for()
    lab.locator(".nm-reset").wait_for()
    return lab


def resize(page, size):
    """Resize the window, and wait for the slide to follow."""
    page.set_viewport_size({"width": size[0], "height": size[1]})
    scale = "document.documentElement.style.getPropertyValue('--nm-scale')"
    page.wait_for_function(f"() => {scale} == {min(size[0] / 1152, size[1] / 720)}")
