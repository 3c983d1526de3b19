// Mends two ways in which MinGW's C++ runtime differs from the other platforms'. The linker's --wrap puts
// these in.
#include <unwind.h>

#include <codecvt>
#include <locale>

// MinGW aborts if nothing catches a `throw;`. When this returns instead, the caller goes on to
// std::terminate.
extern "C" _Unwind_Reason_Code __wrap__Unwind_Resume_or_Rethrow(_Unwind_Exception* exception) {
    return _Unwind_RaiseException(exception);
}

// This is std::codecvt<wchar_t, char>::do_in, through which GCC 12 makes a path of a narrow string. It would
// take each byte for a letter, whatever the program's code page.
extern "C" std::codecvt_base::result __wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_(
    const void* /*facet*/, std::mbstate_t& state, const char* from, const char* from_end,
    const char*& from_next, wchar_t* to, wchar_t* to_end, wchar_t*& to_next) {
    return std::codecvt_utf8_utf16<wchar_t>().in(state, from, from_end, from_next, to, to_end, to_next);
}
