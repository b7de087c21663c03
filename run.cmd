@echo off
rem The Windows form of ./run, with the same arguments. It has not been tested on Windows.
setlocal
set "root=%~dp0"
set "fits=import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))"

set found="%root%.venv\Scripts\python.exe"
%found% -c "%fits%" >nul 2>&1 && goto launch
if not defined PYTHON goto search
set found="%PYTHON%"
%found% -c "%fits%" >nul 2>&1 && goto launch
goto fail

:search
for %%p in ("py -3.14" "py -3.13" "py -3.12" "py -3.11" "python") do (
    %%~p -c "%fits%" >nul 2>&1 && set "found=%%~p" && goto launch
)

:fail
>&2 echo run: Python 3.11 to 3.14 is needed. Install one, or name it in PYTHON.
set "status=1"
goto end

:launch
%found% "%root%tools\launch.py" %*
set "status=%errorlevel%"

:end
rem Started by a double click, the window would close before a message was read.
if "%~1"=="" if not "%status%"=="0" pause
exit /b %status%
