"""Does the assistant adopt true corrections and refuse false ones?"""
