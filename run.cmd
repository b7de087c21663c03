@echo off
rem The Windows form of ./run, with the same arguments. It has not been tested on Windows.
setlocal
set "root=%~dp0"
set "venv=%root%.venv"
set "venv_python=%venv%\Scripts\python.exe"
set "stamp=%venv%\installed-base.toml"
set "extras="
if /i "%~1"=="test" set "extras=[dev]"
if /i "%~1"=="setup" set "extras=[dev]"
if defined extras set "stamp=%venv%\installed-dev.toml"

rem Install again whenever pyproject.toml changes or the checkout moves.
fc /b "%root%pyproject.toml" "%stamp%" >nul 2>&1 || goto install
"%venv_python%" -P -c "import importlib.util as u; u.find_spec('petrograd.cli').origin" >nul 2>&1 && goto ready

:install
>&2 echo Setting up "%venv%". The first time takes a few minutes.
"%venv_python%" -c "pass" >nul 2>&1 && goto dependencies
set "recent=import sys; sys.exit(sys.version_info < (3, 11))"
if defined PYTHON goto check_python
set "PYTHON=python"
py -c "%recent%" >nul 2>&1 && set "PYTHON=py"

:check_python
set "cause=Python 3.11 or later is needed. Install one, or name it in PYTHON."
"%PYTHON%" -c "%recent%" >nul 2>&1 || goto fail
set "cause=Python cannot make a virtual environment here. Copy this folder to one of your own."
"%PYTHON%" -m venv --clear "%venv%" 1>&2 || goto fail

:dependencies
set "cause=.venv has no pip. Delete that folder, and try again."
"%venv_python%" -m pip --version >nul 2>&1 || "%venv_python%" -m ensurepip 1>&2 || goto fail
set "cause=pip could not install the dependencies. It needs the network and a few gigabytes of disk."
"%venv_python%" -m pip install --quiet --disable-pip-version-check --editable "%root%.%extras%" 1>&2 || goto fail
copy /y /b "%root%pyproject.toml" "%stamp%" >nul
copy /y /b "%root%pyproject.toml" "%venv%\installed-base.toml" >nul

:ready
if /i "%~1"=="setup" exit /b 0
if /i "%~1"=="test" goto test
if "%~1"=="" goto play
"%venv_python%" -P -m petrograd.cli %*
exit /b %errorlevel%

:play
"%venv_python%" -P -m petrograd.cli play
if errorlevel 1 pause
exit /b %errorlevel%

:test
cd /d "%root%"
set NUMBA_BOUNDSCHECK=1
"%venv_python%" -c "import sys, pytest; sys.exit(pytest.main(sys.argv[2:]))" %*
exit /b %errorlevel%

:fail
>&2 echo run: %cause%
rem Started by a double click, the window would close before the message was read.
if "%~1"=="" pause
exit /b 1
