"""The stock Firefox. Playwright drives only a build of its own, so this one is Selenium's job."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

from selenium import webdriver

from tests.browsing import LAPTOP
from tests.hosting import PATIENCE

# Beside geckodriver's own. With no DNS, whatever these miss can't leave the machine.
QUIET = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "toolkit.telemetry.enabled": False,
}


def _find_firefox():
    wanted = os.environ.get("WILDKIN_FIREFOX")
    return shutil.which(wanted or "firefox-esr") or shutil.which(wanted or "firefox")


def _needs_a_screen():
    """On Linux, even a headless Firefox has no WebGL without one."""
    return sys.platform == "linux" and not os.environ.get("DISPLAY")


def what_is_missing():
    if not _find_firefox():
        return (
            "There is no firefox-esr or firefox on PATH. Install it (on Debian, "
            "`apt install firefox-esr`), or set WILDKIN_FIREFOX to its path."
        )
    if not shutil.which("geckodriver"):
        return "There is no geckodriver on PATH, to drive Firefox. It is on conda-forge."
    if _needs_a_screen() and not shutil.which("Xvfb"):
        return "Firefox needs a DISPLAY for WebGL, or Xvfb (on Debian, `apt install xvfb`)."
    return None


@contextmanager
def _environment():
    if not _needs_a_screen():
        yield dict(os.environ)
        return
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        finally:
            screen.terminate()


@contextmanager
def firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = _find_firefox()
    options.add_argument("--headless")
    options.timeouts = {"implicit": 1000 * PATIENCE // 4}
    options.enable_bidi = True  # for the console
    preferences = {
        "browser.download.dir": str(downloads),
        "browser.download.folderList": 2,  # which means that folder
        "browser.download.alwaysOpenPanel": False,
        "webgl.force-enabled": True,  # though the renderer is software
    }
    for name, value in (QUIET | preferences).items():
        options.set_preference(name, value)
    with _environment() as env:
        # Given a driver, Selenium looks for none on the network.
        service = webdriver.FirefoxService(shutil.which("geckodriver"), env=env)
        with webdriver.Firefox(options, service) as browser:
            browser.set_window_size(**LAPTOP)
            yield browser
