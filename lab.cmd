@echo off
rem Runs lab.jar. In a checkout, first builds it if a source has changed.
setlocal
set "FREYA_ROOT=%~dp0."
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
set "JAR=%~dp0lab.jar"
if not exist "%~dp0workbench\cli" goto run

set "JAR=%~dp0workbench\cli\target\lab.jar"
if not exist "%JAR%" goto build
rem A folder's time changes when a file in it is deleted, so folders count too.
powershell -NoProfile -Command "Set-Location -LiteralPath $env:FREYA_ROOT; $built = (Get-Item -LiteralPath $env:JAR).LastWriteTime; if (Get-ChildItem pom.xml, freya-reference, freya-mcp, workbench, chapters, examples -Recurse | Where-Object { $_.LastWriteTime -gt $built -and $_.FullName.Substring($PWD.Path.Length) -notmatch '\\(target|browser-test|node_modules)(\\|$)' } | Select-Object -First 1) { exit 1 }" <nul
if not errorlevel 1 goto run

:build
echo lab: building lab.jar (on first use, and after a source change) ... 1>&2
pushd "%FREYA_ROOT%"
rem Maven never removes the copy of a resource that was deleted.
for /d %%m in (freya-reference freya-mcp chapters\* workbench\*) do if exist "%%m\target\classes" rmdir /s /q "%%m\target\classes"
call mvn -B -q package -pl workbench/cli -Dmaven.test.skip=true <nul 1>&2
set "BUILT=%ERRORLEVEL%"
popd
if "%BUILT%"=="0" goto run
echo lab: the build failed; it needs a JDK 17 or later and Maven 3.8 or later 1>&2
exit /b 2

:run
rem Output is UTF-8, so the console must read it as that.
chcp 65001 <nul >nul
if /i not "%~1"=="upgrade" if /i not "%~1"=="init" goto start
rem Windows cannot replace a jar that is running, so these two commands run a copy.
copy /y "%JAR%" "%TEMP%\freya-lab-running.jar" >nul && set "JAR=%TEMP%\freya-lab-running.jar"

:start
rem No collector is named, because a second one in JAVA_TOOL_OPTIONS would stop the JVM.
rem It is one line, because cmd reads the next line from the file, which an upgrade may have replaced.
"%JAVA%" "-Dfreya.root=%FREYA_ROOT%" -jar "%JAR%" %* & call exit /b %%ERRORLEVEL%%
