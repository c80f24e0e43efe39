"""What a generated server runs on. A build copies the modules that its spec needs."""
