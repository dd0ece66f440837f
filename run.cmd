@echo off
rem Sets up .venv, then runs a command: see docs\commands.md.
rem A double click serves, and opens the browser.
setlocal
set "check=import sys; sys.exit(sys.version_info < (3, 11))"

set "python=py -3"
%python% -c "%check%" >nul 2>nul && goto found
set "python=python"
%python% -c "%check%" >nul 2>nul && goto found

echo Spades League needs Python 3.11 or later, and this computer does not have it. 1>&2
echo Install it from https://www.python.org/downloads/ and then open run.cmd again. 1>&2
if "%~1"=="" pause
exit /b 1

:found
if "%~1"=="" goto serve
%python% "%~dp0bootstrap.py" %*
exit /b %errorlevel%

:serve
rem The pause keeps the window open on a message.
%python% "%~dp0bootstrap.py" serve --open || (pause & exit /b 1)
