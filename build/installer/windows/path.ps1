# Adds the folder of the assay command to the user's PATH, or removes it. NSIS would cut a long PATH short.
param([switch]$Remove)
$ErrorActionPreference = 'Stop'
$folder = Join-Path $PSScriptRoot 'bin'
$path = (Get-Item 'HKCU:\Environment').GetValue('Path', '', 'DoNotExpandEnvironmentNames')
$entries = @($path -split ';' | Where-Object { $_ -and $_ -ne $folder })
if (-not $Remove) { $entries += $folder }
Set-ItemProperty 'HKCU:\Environment' -Name Path -Value ($entries -join ';') -Type ExpandString
