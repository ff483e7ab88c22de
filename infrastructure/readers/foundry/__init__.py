"""Foundry VTT chat logs, from 0.7 on."""
