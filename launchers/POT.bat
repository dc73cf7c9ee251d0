@echo off
rem Double-click to start POT on Windows, once it is installed as the README says.
py -3 -c "import pot" || (echo POT is not installed yet: see the README. & pause & exit /b 1)
start "" pyw -3 -m pot
